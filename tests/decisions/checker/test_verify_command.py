"""`pointproof verify`. These tests have no database, so a query would fail them."""

import ast
import io
import json
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from decisions import checker
from tests.decisions.checker.test_tampering import world


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_answer_holds_however_it_was_saved(tmp_path, capsys, encoding):
    path = tmp_path / "answer.json"
    path.write_text(json.dumps(world().answer(), indent=2), encoding)
    call_command("verify", path)
    said = capsys.readouterr().out
    assert "The answer holds" in said
    assert '"origin": "JFK"' in said
    assert "minimality_holds is false" in said


def test_an_answer_can_be_piped_in(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(world().answer()).encode())))
    call_command("verify", "-")
    assert "The answer holds" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "Cannot read .*: No such file"),
        ("", "is not JSON"),
        ("[" * 100_000, "is not JSON"),
        ('{"status": "NOT_COMPUTED"}', "This is a refusal"),
        (json.dumps({**world().answer(), "proof": []}), "not verified.\n- The option ba JFK-LHR from amex is missing"),
    ],
    ids=["missing", "empty", "nested", "refusal", "tampered"],
)
def test_anything_else_fails_with_its_cause(tmp_path, text, message):
    path = tmp_path / "answer.json"
    if text is not None:
        path.write_text(text)
    with pytest.raises(CommandError, match=message):
        call_command("verify", path)


def test_the_checker_imports_only_itself_and_the_standard_library():
    imported = set()
    for path in Path(checker.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {node.module} if isinstance(node, ast.ImportFrom) else {each.name for each in node.names}
    foreign = {name for name in imported if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {name.rpartition(".")[0] for name in foreign} == {"decisions.checker"}
