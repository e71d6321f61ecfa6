// OpenSSL, AWS-LC or BoringSSL, called through pointers, so that several can run side by side.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "algos/algorithm/algorithm.hpp"
#include "algos/peers/symbols.hpp"

namespace ecbench {

class Libcrypto : public Symbols {
public:
    enum class Fork { kOpenSsl, kAwsLc, kBoringSsl };

    // The library's own types.
    struct Number;
    struct Context;
    struct Montgomery;
    struct Group;
    struct Point;
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    /// `handle` is for dlsym(), and stays open. Throws Error if the library is not that fork's.
    Libcrypto(void* handle, Fork expected);

    static std::string_view name_of(Fork fork);

    /// Throws the library's own reason.
    void require(bool success) const;
    template <class T>
    Owned<T> own(T* object, void (*release)(T*)) const {
        require(object != nullptr);
        return {object, release};
    }

    std::shared_ptr<void> shared(void* object, const std::string& release) const {
        require(object != nullptr);
        return {object, static_cast<void (*)(void*)>(required(release))};
    }
    /// For a call that may refuse its input. It drops the library's reason.
    bool succeeded(bool success) const {
        if (!success) clear_error_();
        return success;
    }

    Owned<Number> new_number() const { return own(bn_new(), bn_free); }
    Owned<Context> new_context() const { return own(bn_ctx_new(), bn_ctx_free); }
    void load(Number* number, std::span<const Word> words) const;
    void store(std::span<Word> words, const Number* number) const;

    /// Such as "AWS-LC 5.5.0".
    std::string version() const { return openssl_version(0); }
    bool has_assembly() const;

private:
    Fork checked(Fork expected) const;

public:
    const char* (*const openssl_version)(int) = required("OpenSSL_version");
    const Fork fork;

    Number* (*const bn_new)() = required("BN_new");
    void (*const bn_free)(Number*) = required("BN_free");
    Context* (*const bn_ctx_new)() = required("BN_CTX_new");
    void (*const bn_ctx_free)(Context*) = required("BN_CTX_free");
    Montgomery* (*const mont_ctx_new)() = required("BN_MONT_CTX_new");
    void (*const mont_ctx_free)(Montgomery*) = required("BN_MONT_CTX_free");
    int (*const mont_ctx_set)(Montgomery*, const Number*, Context*) = required("BN_MONT_CTX_set");
    int (*const to_montgomery)(Number*, const Number*, Montgomery*, Context*) = required("BN_to_montgomery");
    int (*const mod_mul_montgomery)(Number*, const Number*, const Number*, Montgomery*,
                                    Context*) = required("BN_mod_mul_montgomery");
    using ModExp = int(Number*, const Number*, const Number*, const Number*, Context*, Montgomery*);
    ModExp* const mod_exp_mont = required("BN_mod_exp_mont");
    ModExp* const mod_exp_mont_consttime = required("BN_mod_exp_mont_consttime");
    int (*const mod_exp_mont_consttime_x2)(Number*, const Number*, const Number*, const Number*, Montgomery*,
                                           Number*, const Number*, const Number*, const Number*, Montgomery*,
                                           Context*) = optional("BN_mod_exp_mont_consttime_x2");

    int (*const curve_nist2nid)(const char*) = required("EC_curve_nist2nid");
    Group* (*const group_new_by_curve_name)(int) = required("EC_GROUP_new_by_curve_name");
    using NewCurve = Group*(const Number*, const Number*, const Number*, Context*);
    NewCurve* const group_new_curve_gfp = required("EC_GROUP_new_curve_GFp");
    NewCurve* const group_new_curve_gf2m = optional("EC_GROUP_new_curve_GF2m");
    void (*const group_free)(Group*) = required("EC_GROUP_free");
    int (*const group_set_generator)(Group*, const Point*, const Number*,
                                     const Number*) = required("EC_GROUP_set_generator");
    int (*const group_check_named_curve)(const Group*, int,
                                         Context*) = optional("EC_GROUP_check_named_curve");
    const void* (*const group_method_of)(const Group*) = optional("EC_GROUP_method_of");
    Point* (*const point_new)(const Group*) = required("EC_POINT_new");
    void (*const point_free)(Point*) = required("EC_POINT_free");
    int (*const point_set_affine)(const Group*, Point*, const Number*, const Number*,
                                  Context*) = required("EC_POINT_set_affine_coordinates");
    int (*const point_set_compressed)(const Group*, Point*, const Number*, int,
                                      Context*) = required(fork == Fork::kOpenSsl
                                                               ? "EC_POINT_set_compressed_coordinates"
                                                               : "EC_POINT_set_compressed_coordinates_GFp");
    int (*const point_get_affine)(const Group*, const Point*, Number*, Number*,
                                  Context*) = required("EC_POINT_get_affine_coordinates");
    int (*const point_is_at_infinity)(const Group*, const Point*) = required("EC_POINT_is_at_infinity");
    int (*const point_mul)(const Group*, Point*, const Number*, const Point*, const Number*,
                           Context*) = required("EC_POINT_mul");

    /// Only OpenSSL has it, and not if it was built without what is deprecated.
    int (*const points_mul)(const Group*, Point*, const Number*, std::size_t, Point* const*, Number* const*,
                            Context*) = optional("EC_POINTs_mul");

    /// The same holds for these two. After the first, the second gives x and y without another inversion.
    int (*const points_make_affine)(const Group*, std::size_t, Point* const*,
                                    Context*) = optional("EC_POINTs_make_affine");
    int (*const point_get_jacobian)(const Group*, const Point*, Number*, Number*, Number*,
                                    Context*) = optional("EC_POINT_get_Jprojective_coordinates_GFp");

    /// Whether that is one of OpenSSL's methods for any prime.
    bool is_generic_method(const void* method) const;

private:
    void (*const clear_error_)() = required("ERR_clear_error");
    // OpenSSL's lengths are of the type int, and the forks' of size_t.
    const Symbol from_bytes_ = required(fork == Fork::kOpenSsl ? "BN_lebin2bn" : "BN_le2bn");
    const Symbol to_bytes_ = required(fork == Fork::kOpenSsl ? "BN_bn2lebinpad" : "BN_bn2le_padded");
};

/// EC_POINT_mul or EC_POINTs_mul. For x-only-mul the point comes compressed.
std::unique_ptr<Engine> libcrypto_multiplier(const Libcrypto& library, const Task& task);
/// X25519 or X448.
std::unique_ptr<Engine> libcrypto_rfc7748(const Libcrypto& library, const Curve& curve);
/// Its timed part writes the shared secret. The arguments outlast it.
std::function<void(void*)> libcrypto_derivation(const Libcrypto& library, const Curve& curve,
                                                const Natural& secret, const void* point);
/// OpenSSL's key of RFC 7748 or RFC 8032.
std::shared_ptr<void> libcrypto_raw_key(const Libcrypto& library, const Curve& curve, const void* bytes,
                                        bool is_private);
/// The named curve if the library has a name for it, so that it picks its best code.
Libcrypto::Owned<Libcrypto::Group> libcrypto_group(const Libcrypto& library, const Curve& curve);
/// An operation of a standard.
std::unique_ptr<Engine> libcrypto_scheme(const Libcrypto& library, const Task& task);
/// Whether the library has no code of its own for the curve.
bool libcrypto_is_generic_on(const Libcrypto& library, const Curve& curve);

/// mod-exp or mod-mul.
std::unique_ptr<Engine> libcrypto_modular_engine(const Libcrypto& library, Operation operation,
                                                 bool constant_time);

}  // namespace ecbench
