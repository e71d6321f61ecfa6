// One modular product on a team, a column or more to each member.
#include <numeric>

#include "algos/base/errors.hpp"
#include "algos/modular/division.hpp"
#include "algos/modular/options.hpp"
#include "threads/algorithms.hpp"
#include "threads/kary_column.hpp"
#include "threads/team.hpp"

namespace ecbench {
namespace {

constexpr int kMaxParts = 8;

/// Variable time.
class KaryRing final : public Ring {
public:
    KaryRing(int parts, int threads, ScanProduct scan, const WordKernels& serial, Placement placement)
        : serial_(serial),
          parts_(parts),
          members_(share_out(parts, threads, scan)),
          team_(threads, Launch::kPool, placement, [this](int member, const void* factors) {
              members_[member].work(*static_cast<const Factors*>(factors));
          }) {}

    int set_up(ModularProblems lanes) override {
        Modulus& modulus = *lanes.front().modulus;
        const auto& constants = modulus.derive<KaryConstants>(parts_);
        modulus.derive<Division>();
        for (Member& member : members_) {
            member.columns.set_up(constants);
            member.sum.reserve(constants.n / 2 + 2 + kApart / sizeof(Word));
        }
        one_.resize(std::max<std::size_t>(one_.size(), constants.n / 2));
        return whole_lines(constants.n / 2);
    }

    int enter(ModularProblems lanes) override {
        modulus_ = lanes.front().modulus;
        constants_ = &modulus_->derived<KaryConstants>(parts_);
        words_ = constants_->n / 2;
        return whole_lines(words_);
    }

    void load(Word* number, int /*lane*/, WordSpan value) override { copy_padded(number, words_, value); }

    void store(Word* result, const Word* number, int /*lane*/) override {
        Word* t = members_.front().sum.data();
        std::copy_n(number, words_, t);
        modulus_->derived<Division>().remainder(result, t, words_, serial_);
    }

    void to_montgomery(Word* number) override { multiply(number, number, constants_->factor.data()); }
    void from_montgomery(Word* number) override { multiply(number, number, one_.data()); }

    void multiply(Word* out, const Word* a, const Word* b) override {
        const Factors factors{a, b, constants_};
        team_.run(&factors);
        Word* sum = members_.front().sum.data();
        for (std::size_t i = 1; i < members_.size(); ++i) add_words(sum, members_[i].sum.data(), words_ + 1);
        subtract_while_above(sum, constants_->modulus.data(), words_);
        std::copy_n(sum, words_, out);
    }

    void square(Word* out, const Word* a, int times) override {
        for (; times > 0; --times, a = out) multiply(out, a, a);
    }

    bool uses_montgomery_form() const override { return true; }
    void rest() override { team_.rest(); }

private:
    struct alignas(kApart) Factors {
        const Word* a;
        const Word* b;
        const KaryConstants* constants;
    };

    struct alignas(kApart) Member {
        KaryColumns columns;
        std::vector<int> own{};
        int load = 0;
        WordBuffer sum{};

        void work(const Factors& factors) {
            std::fill_n(sum.data(), factors.constants->n / 2 + 1, 0);
            for (const int column : own)
                columns.add_column(sum.data(), column, factors.a, factors.b, *factors.constants);
        }
    };

    /// The dearest column first, each to the member with the least work. The caller, which waits for no
    /// hand-off, gets the most.
    static std::vector<Member> share_out(int parts, int threads, ScanProduct scan) {
        std::vector<int> columns(2 * parts - 1);
        std::iota(columns.begin(), columns.end(), 0);
        std::stable_sort(columns.begin(), columns.end(), [&](int a, int b) {
            return KaryColumns::cost(parts, a) > KaryColumns::cost(parts, b);
        });
        std::vector<Member> members(threads, Member{KaryColumns(scan)});
        const auto lighter = [](const Member& a, const Member& b) { return a.load < b.load; };
        for (const int column : columns) {
            Member& member = *std::ranges::min_element(members, lighter);
            member.own.push_back(column);
            member.load += KaryColumns::cost(parts, column);
        }
        std::iter_swap(members.begin(), std::ranges::max_element(members, lighter));
        return members;
    }

    const WordKernels& serial_;  ///< For the last reduction of a result.
    int parts_;
    std::vector<Member> members_;
    std::vector<Word> one_{1};
    const Modulus* modulus_ = nullptr;
    const KaryConstants* constants_ = nullptr;
    int words_ = 0;
    Team team_;
};

constexpr Code kScanProductCode{"algos/montgomery/product_scanning.hpp", "scan_product", Arithmetic::kNone,
                                kNarrowLaneSets};

constexpr Option kParts{
    .name = "parts", .help = "k: the parts of each factor", .min = 2, .max = kMaxParts, .fallback = 2};
constexpr Option kColumnThreads{.name = "threads",
                                .help = "auto is one for each of the 2k - 1 columns; fewer share them out",
                                .min = 1,
                                .max = 2 * kMaxParts - 1};

void resolve_kary(const Task& task, Settings& settings) {
    const int columns = 2 * settings.get(kParts) - 1;
    settings.choose(kColumnThreads, columns);
    if (settings.get(kColumnThreads) > columns)
        throw Inapplicable("threads={} is more than the {} columns of parts={}", settings.get(kColumnThreads),
                           columns, settings.get(kParts));
    resolve_isa(kNarrowLaneSets, task, settings);
    resolve_window(task, settings);
}

std::unique_ptr<ModularEngine> prepare_kary(const Setup& setup) {
    const Settings& settings = setup.settings;
    return engine_for(
        setup, std::make_unique<KaryRing>(settings.get(kParts), settings.get(kColumnThreads),
                                          load<ScanProduct>(kScanProductCode, setup), word_kernels(setup),
                                          Placement{setup.first_core, setup.all_threads}));
}

}  // namespace

Algorithm kary_split() {
    return {.name = "kary-split",
            .summary = "each product over 2k - 1 columns and threads, after Martins and Sousa",
            .factories = for_modular_operations(prepare_kary),
            .options = {&kParts, &kColumnThreads, &kVariableTimeExponentiation, &kExponentWindow,
                        &kNarrowLaneIsa},
            .resolve = resolve_kary,
            .modules = modules_of<kScanProductCode, kWordKernelCode>,
            .threads = [](const Settings& settings) { return settings.get(kColumnThreads); }};
}

}  // namespace ecbench
