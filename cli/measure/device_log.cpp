#include "cli/measure/device_log.hpp"

#include <nlohmann/json.hpp>

#include "cli/measure/statistics.hpp"

namespace ecbench {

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
    if (!source_->device().gpu) record["warnings"].push_back("cpu-device");
}

}  // namespace ecbench
