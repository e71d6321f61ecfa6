#include "cli/measure/device_log.hpp"

#include <nlohmann/json.hpp>

#include "algos/rns/plan.hpp"
#include "cli/measure/statistics.hpp"

namespace ecbench {
namespace {

Json rns_json(const RnsPlan& plan) {
    const auto largest_offset = [&](const RnsBase& base) {
        return (std::uint64_t{1} << plan.scheme.channel_bits) - base.moduli.back();
    };
    Json json{{"channels", plan.channels()},
              {"threads", plan.threads()},
              {"first_base", plan.bases.first.moduli},
              {"second_base", plan.bases.second.moduli},
              {"largest_c", largest_offset(plan.bases.first)},
              {"product_folds", plan.product_folds},
              {"sum_folds", plan.sum_folds},
              {"multiple", plan.multiple},
              {"capacity_bits", plan.capacity_bits}};
    if (plan.estimate_bits == 0) return json;
    json[plan.scheme.second == Extension::kKawamura ? "q" : "g"] = plan.estimate_bits;
    json["offset"] = plan.offset;
    return json;
}

}  // namespace

Json device_json(const DeviceInfo& device) {
    return {{"id", device.id()},
            {"name", device.name},
            {"api", device.api_name()},
            {"type", device.gpu ? "gpu" : "cpu"},
            {"version", device.version},
            {"units", device.units},
            {"memory_bytes", device.memory_bytes},
            {"shared_bytes", device.shared_bytes},
            {"max_block_size", device.max_block}};
}

void DeviceLog::describe(Json& record) const {
    if (calls_.empty()) return;
    const auto typical = [&](double DeviceTimes::*part) {
        std::vector<double> values;
        for (const DeviceTimes& call : calls_) values.push_back(call.*part);
        return median(values);
    };
    Json& device = record["device"] = device_json(source_->device());
    device["kernel_ns"] = typical(&DeviceTimes::kernel_ns);
    device["transfer_ns"] = typical(&DeviceTimes::transfer_ns);
    device["conversion_ns"] = typical(&DeviceTimes::conversion_ns);
    device["host_threads"] = calls_.back().host_threads;
    if (!source_->device().gpu) record["warnings"].push_back("cpu-device");
    if (source_->rns_plan() == nullptr) return;
    Json& rns = record["rns"] = rns_json(*source_->rns_plan());
    const std::optional<RnsShares> shares = source_->measure_rns_shares();
    if (!shares) return;
    for (const auto& [name, values] :
         {std::pair{"conversion_share", shares->conversions}, {"recovery_share", shares->recovery}}) {
        const Estimate share = summarize({values}).median;
        rns[name] = share.value;
        rns[std::string(name) + "_ci95"] = share.ci95 ? Json(*share.ci95) : Json();
    }
}

}  // namespace ecbench
