// BN_mod_exp_mont or its constant-time twin, and for a product two of BN_mod_mul_montgomery, which beat
// BN_mod_mul. The modulus and its BN_MONT_CTX are made at set-up, and the context and the numbers once.
#include "algos/base/lists.hpp"
#include "algos/engine/modular_engine.hpp"
#include "algos/peers/libcrypto.hpp"

namespace ecbench {
namespace {

struct LibcryptoModulus {
    LibcryptoModulus(const Modulus& modulus, int /*parameter*/, const Libcrypto& library)
        : value(library.new_number()),
          montgomery(library.own(library.mont_ctx_new(), library.mont_ctx_free)) {
        library.load(value.get(), modulus.words());
        library.require(library.mont_ctx_set(montgomery.get(), value.get(), library.new_context().get()) ==
                        1);
    }

    Libcrypto::Owned<Libcrypto::Number> value;
    Libcrypto::Owned<Libcrypto::Montgomery> montgomery;
};

/// Keeps apart what two libraries derive from one modulus.
int serial_of(const Libcrypto& library) {
    static std::vector<const Libcrypto*> seen;
    append_once(seen, &library);
    return static_cast<int>(find_in(seen, &library) - seen.data());
}

class LibcryptoModular final : public ModularEngine {
public:
    LibcryptoModular(const Libcrypto& library, Operation operation, bool constant_time)
        : library_(library),
          serial_(serial_of(library)),
          raise_(operation != Operation::kModExp ? nullptr
                 : constant_time                 ? library.mod_exp_mont_consttime
                                                 : library.mod_exp_mont),
          in_pairs_(raise_ == library.mod_exp_mont_consttime &&
                    library.mod_exp_mont_consttime_x2 != nullptr) {}

    void set_up(ModularProblems problems) override {
        for (const ModularProblem& problem : problems)
            problem.modulus->derive<LibcryptoModulus>(serial_, library_);
    }

    void compute(ModularProblems problems) override {
        for (; in_pairs_ && problems.size() >= 2; problems = problems.subspan(2))
            raise_pair(problems[0], problems[1]);
        for (const ModularProblem& problem : problems) compute_one(problem);
    }

    std::size_t grain() const override { return in_pairs_ ? 2 : 1; }

private:
    struct Operands {
        Libcrypto::Owned<Libcrypto::Number> a, b, result;
    };

    Operands new_operands() const {
        return {library_.new_number(), library_.new_number(), library_.new_number()};
    }

    const LibcryptoModulus& load(const Operands& operands, const ModularProblem& problem) const {
        library_.load(operands.a.get(), problem.a_words());
        library_.load(operands.b.get(), problem.b_words());
        return problem.modulus->derived<LibcryptoModulus>(serial_);
    }

    void store(const ModularProblem& problem, const Operands& operands) const {
        library_.store({problem.result, problem.modulus->words().size()}, operands.result.get());
    }

    void compute_one(const ModularProblem& problem) {
        const auto& [m, montgomery] = load(first_, problem);
        const auto& [a, b, result] = first_;
        if (raise_ != nullptr) {
            library_.require(
                raise_(result.get(), a.get(), b.get(), m.get(), context_.get(), montgomery.get()) == 1);
        } else {
            library_.require(library_.to_montgomery(a.get(), a.get(), montgomery.get(), context_.get()) ==
                                 1 &&
                             library_.mod_mul_montgomery(result.get(), a.get(), b.get(), montgomery.get(),
                                                         context_.get()) == 1);
        }
        store(problem, first_);
    }

    /// As for the two halves of an RSA key. With IFMA the library has code for that at the usual sizes.
    void raise_pair(const ModularProblem& p, const ModularProblem& q) {
        const LibcryptoModulus& m = load(first_, p);
        const LibcryptoModulus& n = load(second_, q);
        library_.require(library_.mod_exp_mont_consttime_x2(
                             first_.result.get(), first_.a.get(), first_.b.get(), m.value.get(),
                             m.montgomery.get(), second_.result.get(), second_.a.get(), second_.b.get(),
                             n.value.get(), n.montgomery.get(), context_.get()) == 1);
        store(p, first_);
        store(q, second_);
    }

    const Libcrypto& library_;
    int serial_;
    Libcrypto::ModExp* raise_;  ///< Null for a product.
    bool in_pairs_;
    Libcrypto::Owned<Libcrypto::Context> context_ = library_.new_context();
    Operands first_ = new_operands();
    Operands second_ = new_operands();
};

}  // namespace

std::unique_ptr<Engine> libcrypto_modular_engine(const Libcrypto& library, Operation operation,
                                                 bool constant_time) {
    return std::make_unique<LibcryptoModular>(library, operation, constant_time);
}

}  // namespace ecbench
