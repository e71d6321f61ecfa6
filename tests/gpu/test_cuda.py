"""What can be shown of CUDA's machine code without a GPU."""

import json
import re
import subprocess

ARCHITECTURES = "sm_75,sm_80,sm_90,sm_120"
TUNED = ["gpu-lane-ladder", "gpu-window", "gpu-montgomery"]


def own_cache(nvrtc):
    return {"ECBENCH_CACHE": str(nvrtc.folder / "cache")}


def kernels(nvrtc, *arguments, env=None):
    return json.loads(nvrtc("kernels", "--json", *arguments, env=env).stdout)


def test_the_tuned_kernels_spill_nothing_and_stay_near_the_floor(nvrtc):
    found = kernels(nvrtc, *TUNED, "--curve", "P-224,P-256", "--bits", "2048", "--arch", ARCHITECTURES)
    assert len(found) == 5 * 4
    for kernel in found:
        assert kernel["spill_bytes"] == 0, kernel
        assert 0 < kernel["registers"] <= 255
        assert 0 < kernel["occupancy"] <= 1
        assert (kernel["shared_bytes"] > 0) == (kernel["algorithm"] == "gpu-lane-ladder")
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
    done = nvrtc(
        "kernels", "gpu-window", "--curve", "P-521", "--set", "window=4", "--set", "table=shared", status=2
    )
    assert "48 KiB" in done.stderr


def test_the_window_fills_a_quarter_of_a_multiprocessor(nvrtc):
    for kernel in kernels(nvrtc, "gpu-window", "--curve", "P-224,P-256"):
        assert (kernel["occupancy"] >= 0.25, kernel["spill_bytes"]) == (True, 0), kernel


def test_the_binary_method_spills_nothing_on_the_largest_curve(nvrtc):
    (kernel,) = kernels(nvrtc, "gpu-jacobian", "--curve", "P-521")
    assert kernel["spill_bytes"] == 0, kernel


def test_each_design_of_the_window_has_its_own_machine_code_and_spills_nothing(nvrtc):
    changes = [
        "table=global",
        "table=shared",
        "table=registers",
        "inversion=block",
        "inlined=none",
        "inlined=all",
    ]
    for change in changes:
        (kernel,) = kernels(nvrtc, "gpu-window", "--curve", "P-224", "--set", change, env=own_cache(nvrtc))
        assert kernel["spill_bytes"] == 0, kernel
    images = {
        entry.read_bytes().partition(b"\x7fELF")[2].partition(b"NVRTC ")[0]
        for entry in (nvrtc.folder / "cache").iterdir()
        if b"#define PROBE" not in entry.read_bytes()
    }
    assert len(images) == len(changes)


def test_nvrtc_finds_its_builtins_off_the_loaders_path(nvrtc):
    (loader,) = re.findall(r"(\S*/ld-linux\S*)", subprocess.check_output(["ldd", nvrtc.program], text=True))
    env = {**own_cache(nvrtc), "LD_LIBRARY_PATH": ""}
    done = nvrtc("kernels", "gpu-cios", "--bits", "256", prefix=[loader, "--inhibit-cache"], env=env)
    assert "registers" in done.stdout
