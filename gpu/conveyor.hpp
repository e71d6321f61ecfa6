// Moves a batch of any size through a device in pieces. While one piece computes, the host packs the next and
// unpacks the last, and their transfers run beside the kernel.
#pragma once

#include <array>
#include <functional>

#include "gpu/device.hpp"
#include "gpu/source.hpp"

namespace ecbench {

/// Of one call, summed over its pieces. Those overlap, so the three may add up to more than the call took.
struct DeviceTimes {
    double kernel_ns = 0;
    double transfer_ns = 0;
    double conversion_ns = 0;  ///< Packing and unpacking, on the host.
};

/// What a Multiplier or a ModularEngine also is, if it runs on a device.
class OnDevice {
public:
    virtual ~OnDevice() = default;
    virtual const DeviceInfo& device() const = 0;
    virtual DeviceTimes last_call() const = 0;
};

struct LoadedKernel {
    /// Throws Unavailable, naming the limit, if the device cannot launch it.
    LoadedKernel(Device& device, KernelPlan from);

    KernelPlan plan;
    std::unique_ptr<Kernel> kernel;
};

/// Operations that one kernel does alike.
struct DeviceJob {
    const LoadedKernel& kernel;
    std::size_t count = 0;
    std::size_t words_in = 0;  ///< In one operation's record.
    std::size_t words_out = 0;
    std::uint32_t bits = 0;
    std::uint32_t steps = 1;
    /// A display's watchdog ends a kernel after a few seconds, so a long operation takes several launches.
    std::uint32_t steps_in_launch = 1;
};

class Conveyor {
public:
    using Pack = std::function<void(std::size_t first, std::size_t count, std::uint32_t* records)>;
    using Unpack = std::function<void(std::size_t first, std::size_t count, const std::uint32_t* records)>;

    explicit Conveyor(Device& device) : device_(device) {}

    /// Makes room for the job, if there is none yet. Throws Unavailable if not even one block fits the
    /// device.
    void reserve(const DeviceJob& job);
    /// Adds what it took to `times`.
    void run(const DeviceJob& job, const Pack& pack, const Unpack& unpack, DeviceTimes& times);

private:
    static constexpr std::size_t kStreams = 3;

    /// How many operations a piece has.
    std::size_t piece_size(const DeviceJob& job) const;

    Device& device_;
    BufferSizes sizes_;
    std::vector<std::unique_ptr<Stream>> streams_;
};

}  // namespace ecbench
