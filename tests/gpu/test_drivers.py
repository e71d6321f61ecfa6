"""The calls of the drivers, and their failures, with stand-ins."""

import json
import os
import re

import pytest

PRODUCT = {"algorithm": "gpu-cios", "operation": "mod-mul", "bits": 64}
BY_ONE = '{"a": 5, "b": 1, "modulus": 7}\n'


def fake_driver(nvrtc, failing="", **settings):
    """With a cache of its own, so that the kernel is compiled beside the driver whatever ran before."""
    return {
        "LD_LIBRARY_PATH": str(nvrtc.build / "fake-cuda"),
        "FAKE_CUDA_FAIL": failing,
        "ECBENCH_CACHE": str(nvrtc.folder / "cache"),
        **{f"FAKE_CUDA_{name.upper()}": str(value) for name, value in settings.items()},
    }


def products_by_one(nvrtc, count, status=0, failing=""):
    lines = "".join(json.dumps({"a": i, "b": 1, "modulus": 2**61 - 1}) + "\n" for i in range(count))
    flags = ["--operation", "mod-mul", "--set", "device=cuda:1", "--set", "batch=5000"]
    return nvrtc("compute", "gpu-cios", *flags, stdin=lines, status=status, env=fake_driver(nvrtc, failing))


def test_the_driver_is_called_by_its_rules(nvrtc):
    devices = json.loads(nvrtc("list", "--json", env=fake_driver(nvrtc)).stdout)["devices"]
    assert [(d["id"], d["type"], d["version"]) for d in devices[:2]] == [
        (f"cuda:{i}", "gpu", "sm_90") for i in (0, 1)
    ]
    done = products_by_one(nvrtc, 5000)
    assert [int(json.loads(line)["result"], 16) for line in done.stdout.splitlines()] == list(range(5000))
    assert done.stderr == ""


@pytest.mark.parametrize(
    "command",
    [
        "run e.json",
        "tune e.json",
        "bench gpu-cios --operation mod-mul --bits 64",
        "reproduce --experiments papers",
    ],
)
def test_the_process_that_measures_can_use_the_driver(nvrtc, command):
    """It runs no kernel, so a case that got as far as its results is wrong."""
    case = {"algorithm": "gpu-cios", "operation": "mod-mul", "bits": 64, "block_size": [32, 64]}
    experiment = nvrtc.folder / nvrtc.write([case], defaults={})
    (nvrtc.folder / "papers/bos").mkdir(parents=True)
    (nvrtc.folder / "papers/bos/e.json").write_bytes(experiment.read_bytes())
    done = nvrtc(*command.split(), status=1, env=fake_driver(nvrtc))
    assert " is wrong: " in done.stderr
    assert "CUDA_ERROR" not in done.stderr + done.stdout


@pytest.mark.parametrize(
    "call",
    [
        "cuInit",
        "cuDevicePrimaryCtxRetain",
        "cuModuleLoadData",
        "cuModuleGetFunction",
        "cuEventCreate",
        "cuMemAlloc",
        "cuMemAllocHost",
        "cuMemcpyHtoDAsync",
        "cuLaunchKernel",
        "cuMemcpyDtoHAsync",
        "cuStreamSynchronize",
        "cuEventElapsedTime",
    ],
)
def test_a_failed_call_is_named_and_leaks_nothing(nvrtc, call):
    done = products_by_one(nvrtc, 3, status=3 if call == "cuInit" else 1, failing=call)
    assert f"{call} failed: CUDA_ERROR_UNKNOWN" in done.stderr
    assert "leak" not in done.stderr
    assert done.stdout == ""


def run(nvrtc, cases, folder, status, env):
    return nvrtc("run", nvrtc.write(cases, defaults={}), "-o", folder, status=status, env=env)


def test_after_a_sticky_error_the_case_has_failed_and_the_rest_get_a_new_worker(nvrtc):
    env = fake_driver(nvrtc, faulty_block=32)
    run(nvrtc, [{**PRODUCT, "block_size": [32, 64]}, {**PRODUCT, "algorithm": "gmp"}], "out", 1, env)
    faulty, later, on_cpu = nvrtc.records()
    assert (faulty["status"], later["status"], on_cpu["status"]) == ("failed", "wrong", "ok")
    assert faulty["reason"] == "cuStreamSynchronize failed: CUDA_ERROR_ILLEGAL_ADDRESS"
    flags = [
        "--operation=mod-mul",
        "--bits=64",
        "--set=block_size=32,64",
        "--set=limbs=full32",
        "--set=device=cuda",
    ]
    faulty, later = nvrtc("verify", "gpu-cios", *flags, status=1, env=env).stderr.splitlines()
    assert " failed: cuStreamSynchronize" in faulty
    assert " is wrong: " in later
    assert "CUDA_ERROR" not in later


def test_two_gpus_in_like_machines_are_told_apart(nvrtc):
    cases = [PRODUCT, {**PRODUCT, "algorithm": "gmp"}]
    run(nvrtc, cases, "a", 1, fake_driver(nvrtc, name="Fake A"))
    for record in nvrtc.records("a"):
        (device,) = record["devices"]
        assert (device["id"], device["name"]) == ("cuda:0", "Fake A")
        assert re.fullmatch(r".*CUDA \d+\.\d+ NVRTC \d+\.\d+", f"{device['driver']} {device['compiler']}")
    other = fake_driver(nvrtc, name="Fake B")
    assert 'name was "Fake A" and is "Fake B"' in run(nvrtc, cases, "a", 2, other).stderr
    assert "driver was" in run(nvrtc, cases, "a", 2, fake_driver(nvrtc, name="Fake A", version=99000)).stderr
    run(nvrtc, cases, "b", 1, other)
    assert "another device cuda:0" in nvrtc("compare", "a", "b").stderr
    assert "duplicate" not in nvrtc("merge", "a", "b", "-o", "both").stderr
    assert len(nvrtc.records("both")) == 4
    assert "2 of 2" in nvrtc("report", "both").stdout
    assert len(nvrtc("plot", "both", "--format=svg").stdout.split()) == 2


def product(nvrtc, env, status=0):
    return nvrtc("compute", "gpu-cios", "--operation=mod-mul", stdin=BY_ONE, status=status, env=env)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"version": 10020}, r"driver is for CUDA 10\.2 .* NVRTC \d+\.\d+"), ({"architecture": 20}, "sm_20")],
)
def test_no_cpu_takes_the_place_of_a_gpu_that_cuda_cannot_use(nvrtc, settings, cause):
    assert re.search(cause, product(nvrtc, fake_driver(nvrtc, **settings), status=3).stderr)


def test_a_gpu_that_nvrtc_does_not_know_gets_ptx(nvrtc):
    done = product(nvrtc, fake_driver(nvrtc, architecture=990))
    assert re.search("does not know sm_990.* PTX", done.stderr)
    assert json.loads(done.stdout) == {"result": "0x5"}


@pytest.mark.parametrize("algorithm", ["gpu-window", "gpu-lane-ladder", "gpu-jacobian"])
def test_no_carry_is_read_across_a_branch(nvrtc, algorithm):
    """PTX does not promise that its flag survives one. The stand-in computes nothing, so bench fails."""
    env = fake_driver(nvrtc, architecture=990, memory=1 << 30)
    nvrtc("bench", algorithm, "--curve", "secp256k1", "--set", "batch=1", status=1, env=env)
    (entry,) = (
        path.read_bytes() for path in (nvrtc.folder / "cache").iterdir() if b".entry" in path.read_bytes()
    )
    is_set = False
    readers = 0
    for statement in re.split(r"[;\n]", entry.split(b"\0")[1].decode()):
        if re.search(r"\b(addc|subc|madc)\.", statement):
            assert is_set, statement
            readers += 1
        if re.search(r"^\$\w+:|\b(bra|call)\b", statement):
            is_set = False
        is_set = is_set or ".cc." in statement
    assert readers > 0


def rocm(opencl):
    return {"LD_PRELOAD": f"{opencl.build / 'tests/fake_rocm.so'} libOpenCL.so.1"}


def test_a_gpu_that_cuda_cannot_use_goes_through_opencl(nvrtc, opencl):
    done = product(nvrtc, {**fake_driver(nvrtc, version=10020), **rocm(opencl)})
    assert re.search(r"the device is opencl:0 .* CUDA 10\.2", done.stderr)
    assert json.loads(done.stdout) == {"result": "0x5"}


def test_rocm_runs_blocks_above_the_size_that_it_reports(opencl):
    run(opencl, [{**PRODUCT, "device": "opencl", "block_size": [512, 2048]}], "out", 0, rocm(opencl))
    assert [record["status"] for record in opencl.records()] == ["ok", "skipped"]


def test_a_case_that_lacked_its_device_is_tried_again(opencl):
    bench = [
        "bench",
        "gpu-cios",
        "--operation=mod-mul",
        "--bits=64",
        "--set=device=opencl",
        "--quick",
        "-o",
        "out",
    ]
    for _ in range(2):
        opencl(*bench, env=opencl.no_devices, status=3)
    opencl(*bench)
    assert [record["status"] for record in opencl.records()] == ["ok"]


def test_the_driver_starts_its_threads_on_all_cores(nvrtc):
    env = fake_driver(nvrtc, report_pins=1)
    assert ("is pinned" in run(nvrtc, [PRODUCT], "out", 1, env).stderr) == (len(os.sched_getaffinity(0)) == 1)
    on_one = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    assert "cuInit is pinned" in nvrtc("list", prefix=on_one, env=env).stderr
