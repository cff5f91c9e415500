"""Have a real small model narrate solver answers, and score the guard on them. See docs/narration-guard.md."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from decisions.assistant.narration import guard
from tests.evaluations.narration_cases import KINDS, NAMES, briefing, case, worked_example

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LABELLED = Path(__file__).with_name("narrations.jsonl")
LABELS = ("true", "false figure", "false statement")
BATCH = 20
TASKS = (
    "Tell the traveller this result in two short sentences.",
    "Using only the facts above, what does this trip cost in points?",
    "Rewrite the facts above as one sentence.",
)


def generate(seed, count, guided):
    """Yield unlabelled records, without the guard's verdicts, so that they can be labelled blind."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.set_num_threads(1)
    torch.manual_seed(seed)
    tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    for first in range(0, count, BATCH):
        facts = {number: briefing(case(seed, number)) for number in range(first, min(first + BATCH, count))}
        chats = [_chat(seed, number, guided) for number in facts]
        prompts = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
        )
        replies = model.generate(**prompts, max_new_tokens=56, do_sample=True, temperature=0.5)
        texts = tokenizer.batch_decode(replies[:, prompts["input_ids"].shape[1] :], skip_special_tokens=True)
        for (number, lines), text in zip(facts.items(), texts, strict=True):
            yield {"seed": seed, "number": number, "facts": lines, "text": _whole_sentences(text), "label": None}


def _chat(seed, number, guided):
    """Left to itself the model seldom says anything true. Guided, it first sees a narration of a similar case."""
    turns = [{"role": "system", "content": "You explain award prices."}]
    task = TASKS[0 if guided else number % len(TASKS)]
    if guided:
        example = case(f"example for {seed}", number)
        turns.append({"role": "user", "content": f"{briefing(example)}\n\n{task}"})
        turns.append({"role": "assistant", "content": worked_example(example, number // len(KINDS) % 3)})
    return [*turns, {"role": "user", "content": f"{briefing(case(seed, number))}\n\n{task}"}]


def _whole_sentences(text):
    """Drop the sentence that the token limit cut short, unless it is the only one."""
    whole = re.match(r"(?s).*(?:[^\d\s][.!?]|\d\d[.!?])(?=\s|$)", text)
    return (whole[0] if whole else text).strip()


def records(path=LABELLED):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def verdict(record):
    answer, request, claims = case(record["seed"], record["number"])
    return guard(record["text"], answer=answer, claims=claims, names=NAMES, request=request)


def score(path):
    """Print the table, and return whether every false figure was stopped."""
    counts = Counter((record["seed"], record["label"], verdict(record).passed) for record in records(path))
    if any(label not in LABELS for _, label, _ in counts):
        raise SystemExit(f"Give every record one of these labels first: {', '.join(LABELS)}.")
    for seed in sorted({seed for seed, _, _ in counts}):
        for label in LABELS:
            shown, rejected = counts[seed, label, True], counts[seed, label, False]
            print(f"seed {seed}  {label:16} shown {shown:3}  rejected {rejected:3}")
    return not any(label == "false figure" and passed for _, label, passed in counts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    generating = commands.add_parser("generate", help="print unlabelled narrations as JSON lines")
    generating.add_argument("--seed", type=int, required=True)
    generating.add_argument("--count", type=int, default=120)
    generating.add_argument("--guided", action="store_true", help="show the model a worked example first")
    scoring = commands.add_parser("score", help="run labelled narrations through the guard")
    scoring.add_argument("file", type=Path, nargs="?", default=LABELLED)
    arguments = parser.parse_args()
    if arguments.command == "score":
        raise SystemExit(0 if score(arguments.file) else "A false figure got through.")
    for record in generate(arguments.seed, arguments.count, arguments.guided):
        print(json.dumps(record), flush=True)


if __name__ == "__main__":
    main()
