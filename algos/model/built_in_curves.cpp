// The catalogue. First the papers' curves: NIST's from FIPS 186-4, and the two over 2^255 - 19 from Robert's
// appendix. The paper gives no generators for those; each has the smallest x that gives one. Then those of
// SEC 2, RFC 7748 with its erratum 4730, SP 800-186, the pairing-friendly curves' drafts, EIP-196, GB/T
// 32918, RFC 5639 and FIPS 186-4. Last come those of proof systems, with the generators of their usual
// libraries and of EIP-2494.
#include "algos/base/named_fields.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {
namespace {

constexpr Natural hex(std::string_view digits) {
    return Natural::from_hex(digits);
}

constexpr Natural minus(Word n, Natural p) {
    p.subtract(Natural{{n}});
    return p;
}

// The order of one of these curves is the prime of another.
constexpr Natural kOrderBls381 = hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
constexpr Natural kOrderBn254 = hex("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
constexpr Natural kPrimeBn254 = hex("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
constexpr Natural kPrimePallas = hex("40000000000000000000000000000000224698fc094cf91b992d30ed00000001");
constexpr Natural kPrimeVesta = hex("40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001");

constexpr auto kCurves = std::to_array<Curve>({
    {.name = "P-192",
     .aliases = {"secp192r1", "prime192v1", "nistp192"},
     .field = {.p = kPrime192},
     .a = minus(3, kPrime192),
     .b = hex("64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1"),
     .order = hex("ffffffffffffffffffffffff99def836146bc9b1b4d22831"),
     .generator = {hex("188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012"),
                   hex("7192b95ffc8da78631011ed6b24cdd573f977a11e794811")}},
    {.name = "P-224",
     .aliases = {"secp224r1", "nistp224"},
     .field = {.p = kPrime224},
     .a = minus(3, kPrime224),
     .b = hex("b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4"),
     .order = hex("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d"),
     .generator = {hex("b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21"),
                   hex("bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34")}},
    {.name = "P-256",
     .aliases = {"secp256r1", "prime256v1", "nistp256"},
     .field = {.p = kPrime256},
     .a = minus(3, kPrime256),
     .b = hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"),
     .order = hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"),
     .generator = {hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
                   hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5")}},
    {.name = "P-384",
     .aliases = {"secp384r1", "nistp384"},
     .field = {.p = kPrime384},
     .a = minus(3, kPrime384),
     .b = hex("b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d"
              "2a85c8edd3ec2aef"),
     .order = hex("ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77a"
                  "ecec196accc52973"),
     .generator = {hex("aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c"
                       "3a545e3872760ab7"),
                   hex("3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d"
                       "7a431d7c90ea0e5f")}},
    {.name = "P-521",
     .aliases = {"secp521r1", "nistp521"},
     .field = {.p = kPrime521},
     .a = minus(3, kPrime521),
     .b = hex("51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e93"
              "7b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00"),
     .order = hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f9"
                  "66b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409"),
     .generator = {hex("c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dbaa14b5e77efe759"
                       "28fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66"),
                   hex("11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c97ee72995ef42"
                       "640c550b9013fad0761353c7086a272c24088be94769fd16650")}},
    {.name = "B-163",
     .aliases = {"sect163r2", "nistb163"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus163},
     .a = hex("1"),
     .b = hex("20a601907b8c953ca1481eb10512f78744a3205fd"),
     .order = hex("40000000000000000000292fe77e70c12a4234c33"),
     .cofactor = {{2}},
     .generator = {hex("3f0eba16286a2d57ea0991168d4994637e8343e36"),
                   hex("d51fbc6c71a0094fa2cdd545b11c5c0c797324f1")}},
    {.name = "B-233",
     .aliases = {"sect233r1", "nistb233"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus233},
     .a = hex("1"),
     .b = hex("66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad"),
     .order = hex("1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7"),
     .cofactor = {{2}},
     .generator = {hex("fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b"),
                   hex("1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052")}},
    {.name = "B-283",
     .aliases = {"sect283r1", "nistb283"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus283},
     .a = hex("1"),
     .b = hex("27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5"),
     .order = hex("3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307"),
     .cofactor = {{2}},
     .generator = {hex("5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053"),
                   hex("3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4")}},
    {.name = "B-409",
     .aliases = {"sect409r1", "nistb409"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus409},
     .a = hex("1"),
     .b = hex("21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd5"
              "7a55aa4f50ae317b13545f"),
     .order = hex("10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5fa47c3c9"
                  "e052f838164cd37d9a21173"),
     .cofactor = {{2}},
     .generator = {hex("15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868a1180515"
                       "603aeab60794e54bb7996a7"),
                   hex("61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf4b4f40d2"
                       "181b3681c364ba0273c706")}},
    {.name = "B-571",
     .aliases = {"sect571r1", "nistb571"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus571},
     .a = hex("1"),
     .b = hex("2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332"
              "be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a"),
     .order = hex("3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe661ce18f"
                  "f55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47"),
     .cofactor = {{2}},
     .generator = {hex("303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f4c0d293c"
                       "dd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19"),
                   hex("37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43bab08a576"
                       "291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b")}},
    {.name = "Robert-25519",
     .field = {.p = kPrime25519},
     .a = minus(3, kPrime25519),
     .b = hex("1d09bac9ffe9e7f8284aed0442552779bcdef2e62b9cb1d568513fa798b94003"),
     .order = hex("800000000000000000000000000000012c18945a05ad7f2edf026258ea5288ef"),
     .generator = {hex("1"), hex("6d48c9060e0114d55488038f6d40bdcf1cf7558c31577971bae016c101bd3e3c")}},
    {.name = "JQ-25519",
     .model = &kJacobiQuartic,
     .field = {.p = kPrime25519},
     .a = hex("e9ab0cd066ff6dfccac493bf747c65604e1174f71603ab6f34ca4b175335f82"),
     .order = hex("20000000000000000000000000000000099caf6ed07cc4e431549f2adb8a09d1"),
     .cofactor = {{4}},
     .generator = {hex("4"), hex("befab6b7f6f46bb483f524cd6c564194535a2f9aeb98647015bfeec0d89b5e7")}},
    {.name = "secp256k1",
     .aliases = {"ansip256k1", "P-256K"},
     .field = {.p = signed_powers({256}, {32, 9, 8, 7, 6, 4, 0})},
     .b = {{7}},
     .order = hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
     .generator = {hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
                   hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8")}},
    {.name = "Curve25519",
     .aliases = {"X25519"},
     .model = &kMontgomeryCurve,
     .field = {.p = kPrime25519},
     .a = {{486662}},
     .b = {{1}},
     .order = hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"),
     .cofactor = {{8}},
     .generator = {hex("9"), hex("5f51e65e475f794b1fe122d388b72eb36dc2b28192839e4dd6163a5d81312c14")}},
    {.name = "Ed25519",
     .aliases = {"edwards25519"},
     .model = &kEdwards,
     .field = {.p = kPrime25519},
     .a = minus(1, kPrime25519),
     .b = hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3"),
     .order = hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"),
     .cofactor = {{8}},
     .generator = {hex("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a"),
                   hex("6666666666666666666666666666666666666666666666666666666666666658")}},
    {.name = "Wei25519",
     .field = {.p = kPrime25519},
     .a = hex("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa984914a144"),
     .b = hex("7b425ed097b425ed097b425ed097b425ed097b425ed097b4260b5e9c7710c864"),
     .order = hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"),
     .cofactor = {{8}},
     .generator = {hex("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad245a"),
                   hex("5f51e65e475f794b1fe122d388b72eb36dc2b28192839e4dd6163a5d81312c14")}},
    {.name = "Curve448",
     .aliases = {"X448"},
     .model = &kMontgomeryCurve,
     .field = {.p = kPrime448},
     .a = {{156326}},
     .b = {{1}},
     .order = hex("3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690"
                  "216cc2728dc58f552378c292ab5844f3"),
     .cofactor = {{4}},
     .generator = {hex("5"),
                   hex("7d235d1295f5b1f66c98ab6e58326fcecbae5d34f55545d060f75dc28df3f6edb8027e2346430d21"
                       "1312c4b150677af76fd7223d457b5b1a")}},
    {.name = "Ed448",
     .aliases = {"edwards448"},
     .model = &kEdwards,
     .field = {.p = kPrime448},
     .a = {{1}},
     .b = minus(39081, kPrime448),
     .order = hex("3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690"
                  "216cc2728dc58f552378c292ab5844f3"),
     .cofactor = {{4}},
     .generator = {hex("4f1970c66bed0ded221d15a622bf36da9e146570470f1767ea6de324a3d3a46412ae1af72ab66511"
                       "433b80e18b00938e2626a82bc70cc05e"),
                   hex("693f46716eb6bc248876203756c9c7624bea73736ca3984087789c1e05a0c2d73ad3ff1ce67c39c4"
                       "fdbd132c4ed7c8ad9808795bf230fa14")}},
    {.name = "BLS12-381",
     .aliases = {"BLS12-381-G1"},
     .field = {.p = hex("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffff"
                        "b9feffffffffaaab")},
     .b = {{4}},
     .order = kOrderBls381,
     .cofactor = hex("396c8c005555e1568c00aaab0000aaab"),
     .generator = {hex("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aef"
                       "fb3af00adb22c6bb"),
                   hex("8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40"
                       "caa232946c5e7e1")}},
    {.name = "BN254",
     .aliases = {"alt_bn128", "bn128"},
     .field = {.p = kPrimeBn254},
     .b = {{3}},
     .order = kOrderBn254,
     .generator = {hex("1"), hex("2")}},
    {.name = "SM2",
     .aliases = {"sm2p256v1", "curveSM2"},
     .field = {.p = hex("fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff")},
     .a = hex("fffffffeffffffffffffffffffffffffffffffff00000000fffffffffffffffc"),
     .b = hex("28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93"),
     .order = hex("fffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123"),
     .generator = {hex("32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7"),
                   hex("bc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0")}},
    {.name = "brainpoolP256r1",
     .aliases = {"bp256r1"},
     .field = {.p = hex("a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377")},
     .a = hex("7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9"),
     .b = hex("26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6"),
     .order = hex("a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7"),
     .generator = {hex("8bd2aeb9cb7e57cb2c4b482ffc81b7afb9de27e1e3bd23c23a4453bd9ace3262"),
                   hex("547ef835c3dac4fd97f8461a14611dc9c27745132ded8e545c1d54c72f046997")}},
    {.name = "brainpoolP384r1",
     .aliases = {"bp384r1"},
     .field = {.p = hex("8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71"
                        "874700133107ec53")},
     .a = hex("7bc382c63d8c150c3c72080ace05afa0c2bea28e4fb22787139165efba91f90f8aa5814a503ad4eb"
              "04a8c7dd22ce2826"),
     .b = hex("4a8c7dd22ce28268b39b55416f0447c2fb77de107dcd2a62e880ea53eeb62d57cb4390295dbc9943"
              "ab78696fa504c11"),
     .order = hex("8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b31f166e6cac0425a7cf3ab6af6b7fc310"
                  "3b883202e9046565"),
     .generator = {hex("1d1c64f068cf45ffa2a63a81b7c13f6b8847a3e77ef14fe3db7fcafe0cbd10e8e826e03436d646aa"
                       "ef87b2e247d4af1e"),
                   hex("8abe1d7520f9c2a45cb1eb8e95cfd55262b70b29feec5864e19c054ff99129280e46462177918111"
                       "42820341263c5315")}},
    {.name = "brainpoolP512r1",
     .aliases = {"bp512r1"},
     .field = {.p = hex("aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842"
                        "aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3")},
     .a = hex("7830a3318b603b89e2327145ac234cc594cbdd8d3df91610a83441caea9863bc2ded5d5aa8253aa1"
              "0a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d77fc94ca"),
     .b = hex("3df91610a83441caea9863bc2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d"
              "77fc94cadc083e67984050b75ebae5dd2809bd638016f723"),
     .order = hex("aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca70330870553e5c414ca92619"
                  "418661197fac10471db1d381085ddaddb58796829ca90069"),
     .generator = {hex("81aee4bdd82ed9645a21322e9c4c6a9385ed9f70b5d916c1b43b62eef4d0098eff3b1f78e2d0d48d"
                       "50d1687b93b97d5f7c6d5047406a5e688b352209bcb9f822"),
                   hex("7dde385d566332ecc0eabfa9cf7822fdf209f70024a57b1aa000c55b881f8111b2dcde494a5f485e"
                       "5bca4bd88a2763aed1ca2b2fa8f0540678cd1e0f3ad80892")}},
    {.name = "K-163",
     .aliases = {"sect163k1", "nistk163"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus163},
     .a = {{1}},
     .b = {{1}},
     .order = hex("4000000000000000000020108a2e0cc0d99f8a5ef"),
     .cofactor = {{2}},
     .generator = {hex("2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8"),
                   hex("289070fb05d38ff58321f2e800536d538ccdaa3d9")}},
    {.name = "K-233",
     .aliases = {"sect233k1", "nistk233"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus233},
     .b = {{1}},
     .order = hex("8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf"),
     .cofactor = {{4}},
     .generator = {hex("17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126"),
                   hex("1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3")}},
    {.name = "K-283",
     .aliases = {"sect283k1", "nistk283"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus283},
     .b = {{1}},
     .order = hex("1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61"),
     .cofactor = {{4}},
     .generator = {hex("503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836"),
                   hex("1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259")}},
    {.name = "K-409",
     .aliases = {"sect409k1", "nistk409"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus409},
     .b = {{1}},
     .order = hex("7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec4557d5ed3e3"
                  "e7ca5b4b5c83b8e01e5fcf"),
     .cofactor = {{4}},
     .generator = {hex("60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee"
                       "222eb1b35540cfe9023746"),
                   hex("1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e9c55215a"
                       "a9ca27a5863ec48d8e0286b")}},
    {.name = "K-571",
     .aliases = {"sect571k1", "nistk571"},
     .model = &kBinaryWeierstrass,
     .field = {.modulus = kModulus571},
     .b = {{1}},
     .order = hex("20000000000000000000000000000000000000000000000000000000000000000000000131850e1f"
                  "19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001"),
     .cofactor = {{4}},
     .generator = {hex("26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca44370958493b205e64"
                       "7da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972"),
                   hex("349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0ac44aea74"
                       "fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3")}},
    {.name = "BLS12-377",
     .aliases = {"BLS12-377-G1"},
     .field = {.p = hex("1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008"
                        "508c00000000001")},
     .b = {{1}},
     .order = hex("12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001"),
     .cofactor = hex("170b5d44300000000000000000000000"),
     .generator = {hex("8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eea"
                       "b9b16eb21be9ef"),
                   hex("1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591af"
                       "d82de55559c8ea6")}},
    {.name = "Pallas",
     .field = {.p = kPrimePallas},
     .b = {{5}},
     .order = kPrimeVesta,
     .generator = {minus(1, kPrimePallas), hex("2")}},
    {.name = "Vesta",
     .field = {.p = kPrimeVesta},
     .b = {{5}},
     .order = kPrimePallas,
     .generator = {minus(1, kPrimeVesta), hex("2")}},
    {.name = "Grumpkin",
     .field = {.p = kOrderBn254},
     .b = minus(17, kOrderBn254),
     .order = kPrimeBn254,
     .generator = {hex("1"), hex("2cf135e7506a45d632d270d45f1181294833fc48d823f272c")}},
    {.name = "Jubjub",
     .model = &kEdwards,
     .field = {.p = kOrderBls381},
     .a = minus(1, kOrderBls381),
     .b = hex("2a9318e74bfa2b48f5fd9207e6bd7fd4292d7f6d37579d2601065fd6d6343eb1"),
     .order = hex("e7db4ea6533afa906673b0101343b00a6682093ccc81082d0970e5ed6f72cb7"),
     .cofactor = {{8}},
     .generator = {hex("11dafe5d23e1218086a365b99fbf3d3be72f6afd7d1f72623e6b071492d1122b"),
                   hex("1d523cf1ddab1a1793132e78c866c0c33e26ba5cc220fed7cc3f870e59d292aa")}},
    {.name = "BabyJubjub",
     .model = &kEdwards,
     .field = {.p = kOrderBn254},
     .a = {{168700}},
     .b = {{168696}},
     .order = hex("60c89ce5c263405370a08b6d0302b0bab3eedb83920ee0a677297dc392126f1"),
     .cofactor = {{8}},
     .generator = {hex("bb77a6ad63e739b4eacb2e09d6277c12ab8d8010534e0b62893f3f6bb957051"),
                   hex("25797203f7a0b24925572e1cd16bf9edfce0051fb9e133774b3c257a872d7d8b")}},
    {.name = "Bandersnatch",
     .model = &kEdwards,
     .field = {.p = kOrderBls381},
     .a = minus(5, kOrderBls381),
     .b = hex("6389c12633c267cbc66e3bf86be3b6d8cb66677177e54f92b369f2f5188d58e7"),
     .order = hex("1cfb69d4ca675f520cce760202687600ff8f87007419047174fd06b52876e7e1"),
     .cofactor = {{4}},
     .generator = {hex("29c132cc2c0b34c5743711777bbe42f32b79c022ad998465e1e71866a252ae18"),
                   hex("2a6c669eda123e0f157d8b50badcd586358cad81eee464605e3167b6cc974166")}},
});

}  // namespace

std::span<const Curve> papers_curves() {
    return std::span(kCurves).first(12);
}

std::span<const Curve> built_in_curves() {
    return kCurves;
}

}  // namespace ecbench
