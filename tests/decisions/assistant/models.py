"""Scripted models. A turn is a text, a `(tool, arguments)` pair, or a list of such pairs."""

import json

from tests.loopback import Page

PATH = "/v1/chat/completions"
TOKYO = {"origin": "SFO", "destination": "NRT", "cabin": "business", "currencies": ["amex", "chase"]}
LONDON = {"origin": "JFK", "destination": "LHR", "cabin": "business", "currencies": ["capital-one"]}


def completion(turn, usage=None):
    """What an OpenAI-compatible server replies."""
    message = {"role": "assistant", "content": turn}
    if not isinstance(turn, str):
        call = {"id": "call_1", "type": "function", "function": {"name": turn[0], "arguments": json.dumps(turn[1])}}
        message |= {"content": None, "tool_calls": [call]}
    choice = {"index": 0, "message": message, "finish_reason": "stop" if isinstance(turn, str) else "tool_calls"}
    body = {"id": "1", "object": "chat.completion", "created": 1, "model": "mock", "choices": [choice]}
    if usage:
        body["usage"] = {"prompt_tokens": usage, "completion_tokens": 1, "total_tokens": usage + 1}
    return Page(json.dumps(body), headers={"Content-Type": "application/json"})


def serve_model(site, settings, *turns):
    """Make a loopback server the model. Its last turn repeats."""
    site.script(PATH, *(turn if callable(turn) else completion(turn) for turn in turns))
    settings.POINTPROOF_MODEL, settings.POINTPROOF_MODEL_URL = "small:1b", site.url("/v1")
    return site


def script_model(monkeypatch, settings, *turns):
    """Make a function the model, and return the list that gathers the messages of each call."""
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    calls = []

    async def speak(messages, info):
        turn = turns[min(len(calls), len(turns) - 1)]
        calls.append(list(messages))
        if isinstance(turn, str):
            return ModelResponse([TextPart(turn)])
        return ModelResponse([ToolCallPart(*call) for call in (turn if isinstance(turn, list) else [turn])])

    settings.POINTPROOF_MODEL = "scripted"
    monkeypatch.setattr("decisions.assistant.conversation.build_model", lambda: FunctionModel(speak))
    return calls
