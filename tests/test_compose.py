import os
import shutil
import subprocess

import pytest
import yaml

from tests.servers import CHECKOUT

SECRETS = {"POSTGRES_PASSWORD": "p@ss/word", "ORTHOCALL_API_KEY": "a-key"}


def compose_config(folder, secrets):
    program = shutil.which("docker-compose") or pytest.skip("needs docker-compose: apt install docker-compose")
    shutil.copy(CHECKOUT / "docker-compose.yml", folder)  # Away from a developer's own .env.
    environment = {"PATH": os.environ["PATH"]} | secrets
    return subprocess.run([program, "config"], cwd=folder, env=environment, capture_output=True, text=True)


def test_the_compose_file_is_valid_and_keeps_postgres_private(tmp_path):
    done = compose_config(tmp_path, SECRETS)
    assert done.returncode == 0, done.stderr
    postgres = yaml.safe_load(done.stdout)["services"]["postgres"]
    assert postgres["volumes"] and postgres["healthcheck"] and postgres["shm_size"] and "ports" not in postgres


def test_the_api_and_the_workers_can_be_scaled(tmp_path):
    services = yaml.safe_load(compose_config(tmp_path, SECRETS).stdout)["services"]
    assert [name for name, service in services.items() if service.keys() & {"ports", "container_name"}] == ["proxy"]
    assert services["worker"]["command"] == ["worker"] and "--no-worker" in services["api"]["command"]
    assert services["worker"]["environment"].items() <= services["api"]["environment"].items()


@pytest.mark.parametrize("missing", SECRETS)
def test_there_is_no_default_secret(tmp_path, missing):
    done = compose_config(tmp_path, {name: value for name, value in SECRETS.items() if name != missing})
    assert done.returncode != 0 and "set it to a long random" in done.stderr
