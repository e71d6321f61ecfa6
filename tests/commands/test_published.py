"""Values from outside ecbench, so that a fresh clone checks more than its own reference."""

import pytest

# d, and the coordinates of d·G: the first two key pairs of each curve in NIST's CAVP file KeyPair.rsp.
KEY_PAIRS = {
    "P-192": [
        (
            "e5ce89a34adddf25ff3bf1ffe6803f57d0220de3118798ea",
            "8abf7b3ceb2b02438af19543d3e5b1d573fa9ac60085840f",
            "a87f80182dcd56a6a061f81f7da393e7cffd5e0738c6b245",
        ),
        (
            "7d14435714ad13ff23341cb567cc91198ff8617cc39751b2",
            "39dc723b19527daa1e80425209c56463481b9b47c51f8cbd",
            "432a3e84f2a16418834fabaf6b7d2341669512951f1672ad",
        ),
    ],
    "P-224": [
        (
            "e7c92383846a4e6887a10498d8eaca2bd0487d985bd7d3f92ce3ab30",
            "0a3682d2aaa4dd931bee042d32e95755507ab164b12f84843f4b7b96",
            "a6313a938eff7a293222e0e3c7b4c6132489b33255a61c3fc1ce2256",
        ),
        (
            "7f29534466bcb399777a0c7d3d4eff787d96db26ac3561f9d43cccd9",
            "d64ad34b097c4ff4ebee68f11f04e195ef0c7d123eb21c11f13a91ad",
            "d155b803686c3e2aefde4a626dba1e09722af3617aaf67ad59844b09",
        ),
    ],
    "P-256": [
        (
            "c9806898a0334916c860748880a541f093b579a9b1f32934d86c363c39800357",
            "d0720dc691aa80096ba32fed1cb97c2b620690d06de0317b8618d5ce65eb728f",
            "9681b517b1cda17d0d83d335d9c4a8a9a9b0b1b3c7106d8f3c72bc5093dc275f",
        ),
        (
            "710735c8388f48c684a97bd66751cc5f5a122d6b9a96a2dbe73662f78217446d",
            "f6836a8add91cb182d8d258dda6680690eb724a66dc3bb60d2322565c39e4ab9",
            "1f837aa32864870cb8e8d0ac2ff31f824e7beddc4bb7ad72c173ad974b289dc2",
        ),
    ],
    "P-384": [
        (
            "5394f7973ea868c52bf3ff8d8ceeb4db90a683653b12485d5f627c3ce5abd8978fc9673d14a71d92"
            "5747931662493c37",
            "fd3c84e5689bed270e601b3d80f90d67a9ae451cce890f53e583229ad0e2ee645611fa9936dfa453"
            "06ec18066774aa24",
            "b83ca4126cfc4c4d1d18a4b6c21c7f699d5123dd9c24f66f833846eeb58296196b42ec06425db5b7"
            "0a4b81b7fcf705a0",
        ),
        (
            "9b90d800abc37df43536e0dc321d43e6aeb5317fcb5118a0e827c8165b1cb05051ef12794b5278a2"
            "93accbc0b1beb2c2",
            "732b0f83d303475584d88ed91cc74b367e9ffbfcc2d044d1485417d2731fa4f3b70347388e2308e9"
            "e43bdbf952465393",
            "d8d232a2c995a6ff133893dcfa9b559c11376eb999abf55edd51cc5edb7935500f80f55ca1a542a1"
            "b87f6c8c643b83d6",
        ),
    ],
    "P-521": [
        (
            "0184258ea667ab99d09d4363b3f51384fc0acd2f3b66258ef31203ed30363fcda7661b6a817daaf8"
            "31415a1f21cb1cda3a74cc1865f2ef40f683c14174ea72803cff",
            "019ee818048f86ada6db866b7e49a9b535750c3673cb61bbfe5585c2df263860fe4d8aa8f7486aed"
            "5ea2a4d733e346eaefa87ac515c78b9a986ee861584926ce4860",
            "01b6809c89c0aa7fb057a32acbb9ab4d7b06ba39dba8833b9b54424add2956e95fe48b7fbf60c3df"
            "5172bf386f2505f1e1bb2893da3b96d4f5ae78f2544881a238f7",
        ),
        (
            "014b967f6651b5e6a482fccc609ab6630b3806fe1f94f4083319b0b50575fb3436a04f508172f7fc"
            "396d6e969ca3e8d1c1e9a84d431a48b94f30566dc6808dd1d138",
            "0145f371040d3d4a24d6d3ceb2681db207b77096ab57606d92981a69ce35a0ac4628c2dc1284e4dd"
            "9715cde46f18b59e9fc98fea162ceb6e2c481ecbfad4e19d3abf",
            "0125eb751ff4fb8bb98e1fb455d2cfb35e3323de5c7280fc9e51729704f4fec51d5a6ce6c1f75dbf"
            "710e1f9d3ee9f2a77e7c12c045e729d0e9a281c37f0f07b8cf0c",
        ),
    ],
    "B-163": [
        (
            "025d594310681b01fd63333cdd4315e54e18fe2623",
            "7e7162c48dcab690aa9ef76d2ed066cedae33364",
            "8cc32f4b5a88985c6e0c418e4abe988d5375371d",
        ),
        (
            "0306a58722716e0013fc1b0400ad4a46b664d89288",
            "0269e6231a76ef19dfb51b2beb8d38f6a702b8fc16",
            "02adc145f674f95c920962672aa00708a2c12f5461",
        ),
    ],
    "B-233": [
        (
            "1e0da3dca621aab89a54e9528937ca7567464e6e783357878c1ecef15c",
            "bf1e4d6ad911b7d4cfdfc990132b1e23bd279f4692bbac82e9e8b80dd4",
            "6c2a7599c395b8cc01b29b33ad6808361a7417d0dd7bd478a4a4783446",
        ),
        (
            "385646c2414546e7f23ffc81a94bcbe23c009c70d05ecde55ea04d8c57",
            "01c288fe1af99a0edce2ca4f3ab0411d4b2e451f91844e437ff5b980b552",
            "019c9ad89ddbe4c29542c86169ed56444862a3560f899aed46b5cf0aa765",
        ),
    ],
    "B-283": [
        (
            "10d57c6f40baac97852771cee44a04137fb0ae504df7d6bb4153e5f13678f511520d47",
            "05c555fecdea33c76bbc3498a2cf3f64eda57f3bedc9579439162a736953d25d16ffb6a3",
            "8808d8babe945f2f0040f70c9f10714b8852179314d17f8f1cef8164fe5d1705e33eff",
        ),
        (
            "024b02d9f28b53ea45f3ee9a8a454aa3c9d80a8f4251bffe27af89e9f55c7c4663b9b435",
            "03b85ac47a28960b010b0306c0192c2fe9717e37fffabc5d8a8048aa2c6b4144ba3c0d83",
            "058aeaae013444ef5a172aad42a4d464429bfcb9b8b772ef12e5807d3df3a15c18848a0a",
        ),
    ],
    "B-409": [
        (
            "ebd71c6f6a42bb485480526d916977665df53c198dbd027e2a36ddd4e1178bed069ca6758d006909"
            "8301e9ef89dc545ce9c691",
            "01fc79d655eb2f07e8127fb0857de31fadb25afc04ea340fa448d669439e7519a3487c7601875d1f"
            "3431d3707a5a36de3532408d",
            "019a4dae9a205ead5fc6dac8b84f7b8846667b1853d02bfd696115f266b380b5be63eb684a46fb35"
            "36f9c44ac33cb5aa32000246",
        ),
        (
            "fca66cf484d82a4488a82206dccba704ba5d9e5fa108621ec477be4a66335b304e51ee5450c8aefd"
            "4cd439d96e16318fbe52da",
            "25e67141e1c2ff409f9503246fddb4e5766ab51bb89ae0a77bf78fc51045aa89e958999267f290fa"
            "5871c0ef7934f078c9f755",
            "80baef227e9250ecd0481aa0e74e758ddd0d00f3313685ee960b90fa2fff865067ea0841762d12bb"
            "a75d0502273991de6e264f",
        ),
    ],
    "B-571": [
        (
            "01443e93c7ef6802655f641ecbe95e75f1f15b02d2e172f49a32e22047d5c00ebe1b3ff045637446"
            "1360667dbf07bc67f7d6135ee0d1d46a226a530fefe8ebf3b926e9fbad8d57a6",
            "053e3710d8e7d4138db0a369c97e5332c1be38a20a4a84c36f5e55ea9fd6f34545b864ea64f319e7"
            "4b5ee9e4e1fa1b7c5b2db0e52467518f8c45b658824871d5d4025a6320ca06f8",
            "03a22cfd370c4a449b936ae97ab97aab11c57686cca99d14ef184f9417fad8bedae4df8357e3710b"
            "cda1833b30e297d4bf637938b995d231e557d13f062e81e830af5ab052208ead",
        ),
        (
            "03d2bd44ca9eeee8c860a4873ed55a54bdfdf5dab4060df7292877960b85d1fd496aa33c58734721"
            "3d7f6bf208a6ab4b430546e7b6ffbc3135bd12f44a28517867ca3c83a821d6f8",
            "07a7af10f6617090bade18b2e092d0dfdc87cd616db7f2db133477a82bfe3ea421ebb7d628998081"
            "9292a719eb247195529ea60ad62862de0a26c72bfc49ecc81c2f9ed704e3168f",
            "0721496cf16f988b1aabef3368450441df8439a0ca794170f270ead56203d675b57f5a4090a3a2f6"
            "02a77ff3bac1417f7e25a683f667b3b91f105016a47afad46a0367b18e2bdf0c",
        ),
    ],
    "K-233": [
        (
            "01da7422b50e3ff051f2aaaed10acea6cbf6110c517da2f4eaca8b5b87",
            "01c7475da9a161e4b3f7d6b086494063543a979e34b8d7ac44204d47bf9f",
            "0131cbd433f112871cc175943991b6a1350bf0cdd57ed8c831a2a7710c92",
        ),
        (
            "530951158f7b1586978c196603c12d25607d2cb0557efadb23cd0ce8",
            "d37500a0391d98d3070d493e2b392a2c79dc736c097ed24b7dd5ddec44",
            "01d996cc79f37d8dba143d4a8ad9a8a60ed7ea760aae1ddba34d883f65d9",
        ),
    ],
}

# Robert's two curves have no published multiples. What he gives is their orders.
ORDERS = {
    "Robert-25519": 0x800000000000000000000000000000012C18945A05AD7F2EDF026258EA5288EF,
    "JQ-25519": 0x20000000000000000000000000000000099CAF6ED07CC4E431549F2ADB8A09D1,
}


@pytest.mark.parametrize("name", KEY_PAIRS)
def test_nists_key_pairs(ecbench, name):
    curve = ecbench.root / "examples/curves/K-233.json" if name == "K-233" else name
    expected = [{"x": hex(int(x, 16)), "y": hex(int(y, 16))} for _, x, y in KEY_PAIRS[name]]
    for algorithm in ("double-and-add", "ladder", "lane-ladder", "batch-window"):
        lines = [{"k": d} for d, _, _ in KEY_PAIRS[name]]
        assert ecbench.compute(lines, algorithm, "--curve", curve, "--hex") == expected


@pytest.mark.parametrize(("name", "negated"), [("Robert-25519", "y"), ("JQ-25519", "x")])
def test_roberts_orders(ecbench, name, negated):
    generator, last = ecbench.compute([{"k": 1}, {"k": ORDERS[name] - 1}], "double-and-add", "--curve", name)
    assert last == {**generator, negated: hex(2**255 - 19 - int(generator[negated], 16))}
