import json
import re
import shutil
from pathlib import Path

import pytest

P256 = ["--curve", "P-256", "--quick", "--set", "patience=0"]


def system_library(pattern):
    return next(Path("/usr/lib").glob(f"*-linux-gnu/{pattern}"), None)


@pytest.fixture
def boringssl(ecbench):
    library = system_library("android/libcrypto.so.0")
    if library is None or ecbench.sanitized:
        pytest.skip("needs Debian's android-libboringssl, and a build without sanitizers")
    return library


@pytest.fixture
def second_openssl(ecbench):
    if ecbench.sanitized:
        pytest.skip("needs a build without sanitizers")
    newer = ecbench.root / "build/peers/lib/libcrypto.so"
    return (
        newer if newer.exists() else shutil.copy(system_library("libcrypto.so"), ecbench.folder / "copy.so")
    )


def test_three_libraries_run_side_by_side_and_are_named_in_their_records(ecbench, boringssl, second_openssl):
    peers = [f"--peer=boringssl={boringssl}", f"--peer=openssl-2={second_openssl}"]
    names = ["openssl", "boringssl", "openssl-2"]
    cases = [
        {"algorithm": names, "curve": ["P-256", "P-384"]},
        {"algorithm": names, "bits": 1024, "batch": 3},
    ]
    records = ecbench.run(cases, *peers)
    assert [r["status"] for r in records] == ["ok"] * 9
    for record in records:
        name, library = record["case"]["algorithm"], record["library"]
        assert library["version"].startswith("BoringSSL" if name == "boringssl" else "OpenSSL")
        assert library["version"] == record["build"]["peers"][name]
        assert ("hash" in library) == (name != "openssl")
    generic = {
        r["case"]["curve"]: "generic-peer" in r["warnings"] for r in records[:6] if r["name"] == "boringssl"
    }
    assert generic == {"P-256": False, "P-384": True}
    assert "boringssl: BoringSSL, with assembly" in ecbench("report", "out").stdout


def test_a_loaded_library_calls_its_own_code_and_not_the_linked_one(ecbench, boringssl):
    flags = ["compute", "boringssl", "--curve", "P-256", f"--peer=boringssl={boringssl}"]
    traced = ecbench(*flags, stdin='{"k": 5}', env={"LD_DEBUG": "bindings"})
    targets = re.findall(
        rf"binding file {re.escape(str(boringssl))} \S+ to (\S+) .*`(?:EC|BN)_", traced.stderr
    )
    assert set(targets) == {str(boringssl)}
    assert [json.loads(traced.stdout)] == ecbench.compute([{"k": 5}], "ladder", "--curve", "P-256")


def test_loaded_peers_pass_verify(ecbench, boringssl, second_openssl):
    peers = [f"--peer=boringssl={boringssl}", f"--peer=openssl={second_openssl}"]
    curves = "P-192,P-224,P-521,B-163,Robert-25519,Curve25519,Curve448"
    curves += f",{ecbench.root}/examples/curves/secp256k1.json"
    assert " 0 failed" in ecbench("verify", "boringssl", "openssl", "--curve", curves, *peers).stdout
    assert " 0 failed" in ecbench("verify", "boringssl", "openssl", "--bits", "1024", *peers).stdout


def test_a_wrong_library_is_refused_with_the_cause(ecbench, boringssl):
    for assignments, cause in [
        ([f"aws-lc={boringssl}"], "it is BoringSSL, not AWS-LC"),
        ([f"openssl={boringssl}"], "it is BoringSSL, not OpenSSL"),
        ([f"openssl={ecbench.build}/tests/power.so"], "it lacks OpenSSL_version"),
        (["aws-lc=absent.so"], "cannot load it"),
        ([f"boringsl={boringssl}"], 'did you mean "boringssl"'),
        ([f"gmp={boringssl}"], "gmp is linked into ecbench"),
        ([f"ladder={boringssl}"], "ladder is not a peer"),
        ([f"boringssl={boringssl}"] * 2, "has a library already"),
        ([str(boringssl)], "NAME=LIBRARY"),
    ]:
        assert cause in ecbench("list", *(f"--peer={a}" for a in assignments), status=2).stderr


def test_a_folder_does_not_mix_two_libraries_of_one_peer(ecbench, boringssl, second_openssl):
    ecbench.run([{"algorithm": "openssl"}])
    assert "Resuming" in ecbench("run", "e.json", "-o", "out", f"--peer=boringssl={boringssl}").stderr
    refused = ecbench("run", "e.json", "-o", "out", f"--peer=openssl={second_openssl}", status=2)
    assert "another build" in refused.stderr


def test_a_peer_without_its_library_says_what_to_do(ecbench):
    assert "--peer aws-lc=LIBRARY" in ecbench("bench", "aws-lc", *P256, status=3).stderr
    experiment = ecbench.write([{"algorithm": "aws-lc"}], peers={"aws-lc": "libcrypto.so"})
    assert "cannot load code" in ecbench("run", experiment, status=2).stderr


def test_against_peers_adds_those_that_apply_and_takes_the_fastest(ecbench):
    done = ecbench("bench", "fixed-window", *P256, "--against", "peers", "-o", "out")
    records = ecbench.records()
    peers = {r["id"]: r for r in records if r["peer"]}
    assert {r["name"] for r in peers.values()} - {"crypto-mb"} == {"openssl", "gmp"}
    (baseline,) = {r["baseline"]["id"] for r in records}
    assert peers[baseline]["baseline"]["speedup"] == max(r["baseline"]["speedup"] for r in peers.values())
    assert "Not timed: aws-lc" in done.stderr


def test_against_peers_times_both_routines_of_a_library(ecbench):
    ecbench("bench", "montgomery", "--bits", "128", "--quick", "--against", "peers", "-o", "out")
    routines = [
        (r["case"]["timing"], r["constant_time"]) for r in ecbench.records() if "openssl" in r["name"]
    ]
    assert routines == [("constant", True), ("variable", False)]
    assert "only" in ecbench("bench", "ladder", "--against", "gmp", status=2).stderr
    alone = ecbench("bench", "double-and-add", "--curve", "JQ-25519", "--quick", "--against", "peers")
    assert "no peer applies here to JQ-25519" in alone.stderr


def test_pairs_of_exponentiations_are_right_for_any_count_and_sizes(ecbench):
    moduli = [2**1024 - 105, 2**1023 + 1155, 1001, 2**1024 - 179, 2**64 + 13]
    lines = [{"base": 3**640 % m, "exponent": m - 2, "modulus": m} for m in moduli]
    answers = ecbench.compute(lines, "openssl", "--set", "timing=constant", "--set", "batch=5")
    assert [int(a["result"], 16) for a in answers] == [pow(*line.values()) for line in lines]


def test_the_leaderboard_ranks_constant_time_apart_and_names_an_absent_peer(ecbench):
    cases = [{"algorithm": ["double-and-add", "ladder", "fixed-window"], "curve": "P-224"}]
    records = ecbench.run(cases, tables=[{"id": "ranks", "kind": "leaderboard"}])
    for record, time in zip(records, (1000, 3000, 2000), strict=True):
        record["warnings"], record["ns_per_op"]["median"] = [], time
    ecbench.store("out", records)
    table = ecbench("report", "out").stdout
    ranks = re.findall(r"P-224 +(\S+) +(constant|variable) +(\d)", table)
    assert ranks == [
        ("fixed-window", "constant", "1"),
        ("ladder", "constant", "2"),
        ("double-and-add", "variable", "1"),
    ]
    assert "aws-lc, among the strongest known peers on P-224" in " ".join(table.split())


def test_the_libraries_of_single_curves_are_found_on_the_system(ecbench):
    flags = [
        "--curve",
        "secp256k1,Ed25519",
        "--against",
        "peers",
        "--quick",
        "--set",
        "patience=0",
        "-o",
        "out",
    ]
    ecbench("bench", "fixed-window", *flags)
    records = {r["name"]: r for r in ecbench.records()}
    assert all(r["status"] == "ok" for r in records.values())
    assert records["libsecp256k1 timing=constant"]["constant_time"]
    assert not records["libsecp256k1 timing=variable"]["constant_time"]
    assert records["libsodium"]["library"]["version"].startswith("libsodium 1.")
    assert "subgroup-check" in records["libsodium"]["warnings"]


def test_a_libsecp256k1_before_its_faster_code_is_marked(ecbench):
    library = system_library("libsecp256k1.so.1")
    if library is None:
        pytest.skip("needs libsecp256k1 0.2, as Debian 12 has it")
    cases = [{"algorithm": "libsecp256k1", "curve": "secp256k1"}]
    (record,) = ecbench.run(cases, f"--peer=libsecp256k1={library}", method={"inputs": 1, "repeats": 2})
    assert "generic-peer" in record["warnings"]


def test_a_blst_without_mulx_is_marked(ecbench):
    library = ecbench.root / "build/peers/lib/libblst.so"
    if ecbench.sanitized or not library.exists() or " bmi2" not in ecbench("doctor").stdout:
        pytest.skip("needs blst, a processor with MULX, and a build without sanitizers")
    # Listing a library runs none of its code, so the instructions can be blanked.
    (ecbench.folder / "plain.so").write_bytes(re.sub(rb"(?s)(\xc4..)\xf6", b"\\1\x00", library.read_bytes()))
    for file, build in [(library, ""), ("./plain.so", "without ADX")]:
        peers = json.loads(ecbench("list", "peers", "--json", f"--peer=blst={file}").stdout)
        assert [peer["library"]["build"] for peer in peers if peer["name"] == "blst"] == [build]


def test_a_library_of_another_kind_is_refused(ecbench):
    peer = f"--peer=blst={system_library('libsodium.so')}"
    if ecbench.sanitized:
        pytest.skip("needs a build without sanitizers")
    assert "lacks blst_" in ecbench("compute", "blst", "--curve", "BLS12-381", peer, status=2).stderr


@pytest.mark.parametrize(
    ("peer", "curves"),
    [
        ("blst", "BLS12-381"),
        ("libsecp256k1", "secp256k1"),
        ("libsodium", "Curve25519,Ed25519"),
        ("lib25519", "Curve25519,Ed25519"),
        ("constantine", "BLS12-381,BN254,Pallas,Vesta"),
        ("mcl", "BLS12-381,BN254,BLS12-377"),
    ],
)
def test_an_adapter_passes_verify_where_its_library_is_found(ecbench, peer, curves):
    listed = {entry["name"]: entry for entry in json.loads(ecbench("list", "--json").stdout)["algorithms"]}
    if ecbench.sanitized or not listed[peer]["available"]:
        pytest.skip(f"needs {peer} where libraries are looked for, and a build without sanitizers")
    assert re.search(r"[1-9]\d* passed, 0 failed", ecbench("verify", peer, "--curve", curves).stdout)


def test_a_ratio_carries_its_baselines_handicap_and_the_stronger_peer_in_every_format(ecbench):
    cases = [{"algorithm": ["fixed-window", "openssl"], "curve": ["B-163", "BN254"]}]
    records = ecbench.run(cases, baseline={"algorithm": "openssl"}, method={"inputs": 2, "repeats": 6})
    [ours] = [r for r in records if (r["name"], r["case"]["curve"]) == ("fixed-window", "BN254")]
    assert (ours["baseline"]["handicaps"], ours["baseline"]["absent_peers"]) == (
        ["generic-peer"],
        ["constantine", "mcl"],
    )
    for format_name in ("table", "markdown", "latex", "csv"):
        rows = ecbench("report", "out", "--format", format_name).stdout.splitlines()
        assert all(
            "*" in row or "generic-peer" in row or "footnote" in row or "textsuperscript" in row
            for row in rows
            if "fixed-window" in row
        )


def test_a_group_is_timed_again_with_a_new_rival_and_stays_when_that_is_gone(ecbench, boringssl):
    cases = [{"algorithm": ["ladder", "gmp", "boringssl"], "curve": "P-256"}]
    keys = {"baseline": {"algorithm": ["boringssl", "gmp"]}}
    ecbench("bench", "ladder", *P256, "--against", "peers", "-o", "bench")
    ecbench("bench", "ladder", *P256, "--against", "peers", "-o", "bench", f"--peer=boringssl={boringssl}")
    records = ecbench.records("bench")
    assert ("boringssl" in {r["name"] for r in records}, len({r["group"] for r in records})) == (True, 1)
    measured = ecbench.run(cases, f"--peer=boringssl={boringssl}", **keys)
    assert ecbench.run(cases, **keys) == measured


def test_a_library_is_known_by_its_content(ecbench, second_openssl):
    for name in ("one.so", "other.so"):
        shutil.copy(second_openssl, ecbench.folder / name)
    first = ecbench.run([{"algorithm": "openssl"}], "--peer=openssl=./one.so")
    assert ecbench.run([{"algorithm": "openssl"}], "--peer=openssl=./other.so") == first


def test_the_functions_of_rfc_7748_have_peers(ecbench):
    ecbench("bench", "ladder", "--curve", "X25519,X448", "--quick", "--against", "peers", "-o", "out")
    assert all(r["case"]["operation"] == "x-only-mul" and "baseline" in r for r in ecbench.records())


def test_libsecp256k1_has_a_double_multiplication(ecbench):
    ecbench("bench", "straus", "--curve", "secp256k1", "--quick", "--against", "peers", "-o", "out")
    assert {r["name"]: r["status"] for r in ecbench.records()}["libsecp256k1"] == "ok"
