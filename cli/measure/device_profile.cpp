// Where the time of a case on a device goes.

#include "cli/measure/timed_case.hpp"
#include "gpu/rns/plan.hpp"

namespace ecbench {
namespace {

RnsFacts rns_facts(const RnsPlan& plan) {
    const auto& first = plan.bases.first.moduli;
    const auto& second = plan.bases.second.moduli;
    RnsFacts facts{.channels = plan.channels(),
                   .threads = plan.threads(),
                   .first_base = {first.begin(), first.end()},
                   .second_base = {second.begin(), second.end()},
                   .largest_c = (std::uint64_t{1} << plan.scheme.channel_bits) - first.back(),
                   .product_folds = plan.product_folds,
                   .sum_folds = plan.sum_folds,
                   .multiple = plan.multiple,
                   .capacity_bits = plan.capacity_bits};
    if (plan.estimate_bits == 0) return facts;
    (plan.scheme.second == Extension::kKawamura ? facts.q : facts.g) = plan.estimate_bits;
    facts.offset = plan.offset;
    return facts;
}

}  // namespace

DeviceFacts facts_of(const DeviceInfo& device) {
    return {.id = device.id(),
            .name = device.name,
            .api = std::string(device.api_name()),
            .type = device.gpu ? "gpu" : "cpu",
            .version = device.version,
            .units = device.units,
            .memory_bytes = device.memory_bytes,
            .shared_bytes = device.shared_bytes,
            .max_block_size = device.max_block,
            .driver = device.driver,
            .compiler = device.compiler};
}

void profile_device(OnDevice& source, const std::vector<DeviceTimes>& calls, Details& details) {
    const auto typical = [&](double DeviceTimes::*part) { return median(mapped(calls, part)); };
    details.device = {facts_of(source.device()), typical(&DeviceTimes::kernel_ns),
                      typical(&DeviceTimes::transfer_ns), typical(&DeviceTimes::conversion_ns),
                      calls.back().host_threads};
    if (source.rns_plan() == nullptr) return;
    RnsFacts& rns = details.rns.emplace(rns_facts(*source.rns_plan()));
    const std::optional<RnsShares> shares = source.measure_rns_shares();
    if (!shares) return;
    const Estimate conversions = summarize({shares->conversions}).median;
    const Estimate recovery = summarize({shares->recovery}).median;
    rns.conversion_share = conversions.value;
    rns.conversion_share_ci95 = conversions.ci95;
    rns.recovery_share = recovery.value;
    rns.recovery_share_ci95 = recovery.ci95;
}

}  // namespace ecbench
