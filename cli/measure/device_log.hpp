// Where the time of a case on a device goes, over its calls.
#pragma once

#include "cli/json.hpp"
#include "gpu/conveyor.hpp"

namespace ecbench {

class DeviceLog {
public:
    /// For an algorithm on the processor it does nothing.
    template <class Prepared>
    explicit DeviceLog(Prepared* prepared) : source_(dynamic_cast<OnDevice*>(prepared)) {}

    void note_call() {
        if (source_ != nullptr) calls_.push_back(source_->last_call());
    }

    /// Adds `device` to a record, with the medians, and `rns` if it applies.
    void describe(Json& record) const;

private:
    OnDevice* source_;
    std::vector<DeviceTimes> calls_;
};

Json device_json(const DeviceInfo& device);

}  // namespace ecbench
