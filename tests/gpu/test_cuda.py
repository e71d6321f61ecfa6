"""What can be shown of CUDA without a GPU: the machine code, and the calls of the driver."""

import json

import pytest

ARCHITECTURES = "sm_75,sm_80,sm_90,sm_120"
TUNED = ["gpu-lane-ladder", "gpu-window", "gpu-montgomery"]


def kernels(nvrtc, *arguments, env=None):
    return json.loads(nvrtc("kernels", "--json", *arguments, env=env).stdout)


def test_the_tuned_kernels_spill_nothing_and_stay_near_the_floor(nvrtc):
    found = kernels(nvrtc, *TUNED, "--curve", "P-224,P-256", "--bits", "2048", "--arch", ARCHITECTURES)
    assert len(found) == 5 * 4
    for kernel in found:
        assert kernel["spill_bytes"] == 0, kernel
        assert 0 < kernel["registers"] <= 255
        assert 0 < kernel["occupancy"] <= 1
        assert (kernel["shared_bytes"] > 0) == ("curve" in kernel)
        assert kernel["floor"] <= kernel["multiplies"] <= 1.15 * kernel["floor"], kernel
        assert 0 < kernel["other_instructions"] < 2 * kernel["floor"], kernel


def test_every_other_source_compiles_for_every_architecture(nvrtc):
    limbs = ["gpu-jacobian", "gpu-cios", "--set", "limbs=nails28,full32"]
    ladder = ["gpu-lane-ladder", "--set", "reduction=special,montgomery"]
    for arguments, count in ((limbs, 4), (ladder, 2)):
        found = kernels(nvrtc, *arguments, "--curve", "P-224", "--bits", "1024", "--arch", ARCHITECTURES)
        assert len(found) == 4 * count
        assert all(kernel["multiplies"] >= kernel["floor"] for kernel in found)


def test_the_residue_kernels_spill_nothing(nvrtc):
    found = kernels(
        nvrtc, "gpu-rns-ladder", "gpu-rns", "--curve", "P-224", "--bits", "2048", "--arch", ARCHITECTURES
    )
    assert len(found) == 2 * 4
    for kernel in found:
        assert kernel["spill_bytes"] == 0, kernel
        assert kernel["multiplies"] >= kernel["floor"], kernel


def test_each_option_changes_the_residue_ladders_machine_code(nvrtc):
    changes = [
        "type=2",
        "type=1",
        "extension=shenoy",
        "constants=shared",
        "mu=computed",
        "mu=constant",
        "reduction=remainder",
        "sums=reduced",
        "ops_per_block=2",
    ]
    fields = ["registers", "shared_bytes", "multiplies", "other_instructions"]
    seen = set()
    for change in changes:
        (kernel,) = kernels(nvrtc, "gpu-rns-ladder", "--curve", "P-192", "--set", change)
        seen.add(tuple(kernel[field] for field in fields))
    assert len(seen) == len(changes)


def test_the_listing_without_the_disassembler_and_with_bad_requests(nvrtc):
    done = nvrtc("kernels", "gpu-cios", "--bits", "1024", env={"ECBENCH_NVDISASM": "none"})
    assert "registers" in done.stdout
    assert "nvdisasm" in done.stderr
    assert 'did you mean "sm_90"' in nvrtc("kernels", "--arch", "sm90x", status=2).stderr
    assert "no kernel" in nvrtc("kernels", "ladder", status=2).stderr
    done = nvrtc("kernels", "gpu-window", "--curve", "P-521", "--set", "window=4", status=2)
    assert "48 KiB" in done.stderr


def fake_driver(nvrtc, failing=""):
    """With a cache of its own, so that the kernel is compiled beside the driver whatever ran before."""
    return {
        "LD_LIBRARY_PATH": str(nvrtc.build / "fake-cuda"),
        "FAKE_CUDA_FAIL": failing,
        "ECBENCH_CACHE": str(nvrtc.folder / "cache"),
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
