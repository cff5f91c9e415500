"""Installs the project outside the checkout, so `.ci/run` names this file and `make test` leaves it out."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).resolve().parents[2]


def wheel(folder):
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"pointproof @ git+{ROOT.as_uri()}"


def wait_for(site, server):
    for _ in range(600):
        assert server.poll() is None
        try:
            return site.get("/api/v1/health/").raise_for_status()
        except httpx.TransportError:
            time.sleep(0.1)
    pytest.fail("The demo did not start.")


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_demo_has_its_fixtures_and_styles(package, tmp_path):
    venv, log = tmp_path / "venv", tmp_path / "log"
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, venv], check=True, cwd=tmp_path)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", venv, package(tmp_path)], check=True, cwd=tmp_path)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    real_database = tmp_path / "real.sqlite3"
    env = {"POINTPROOF_HOME": str(tmp_path / "home"), "DATABASE_URL": f"sqlite:///{real_database}"}
    with log.open("w") as output:
        command = [venv / "bin/pointproof", "demo", "--port", str(port)]
        server = subprocess.Popen(command, cwd=tmp_path, env=env, stdout=output, start_new_session=True)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as site:
            wait_for(site, server)
            refusal = site.get("/solver/?origin=SFO&destination=NRT&cabin=business&currencies=amex").text
            assert "Decide by precedence" in refusal

            site.get("/admin/login/")
            password = re.search(r"Password: +(\S+)", log.read_text())[1]
            form = {"username": "admin", "password": password, "csrfmiddlewaretoken": site.cookies["csrftoken"]}
            assert site.post("/admin/login/", data=form).status_code == 302
            pages = refusal + site.get("/admin/").text + site.get("/api/v1/docs/").text + site.get("/agent/").text
            assets = set(re.findall(r'"(/static/[^"]+)"', pages))
            assert any("unfold" in asset for asset in assets)
            assert {site.get(asset).status_code for asset in assets} == {200}
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait(30)
    assert not real_database.exists()
