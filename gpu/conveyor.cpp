#include "gpu/conveyor.hpp"

#include "algos/algorithm.hpp"
#include "threads/clock.hpp"

namespace ecbench {
namespace {

std::size_t divide_up(std::size_t a, std::size_t b) {
    return (a + b - 1) / b;
}

std::size_t operations_in_block(const DeviceJob& job) {
    return job.kernel.plan.block / job.kernel.plan.width;
}

void require_within(const DeviceInfo& device, std::size_t wanted, std::size_t limit,
                    const std::string& what) {
    if (wanted <= limit) return;
    throw Unavailable("the launch needs " + std::to_string(wanted) + " " + what + ", and the limit of " +
                      device.id() + " is " + std::to_string(limit));
}

}  // namespace

LoadedKernel::LoadedKernel(Device& device, KernelPlan from) : plan(std::move(from)) {
    const DeviceInfo& info = device.info();
    require_within(info, plan.block, info.max_block, "threads in a block");
    require_within(info, plan.shared_words * sizeof(std::uint32_t), info.shared_bytes,
                   "bytes of shared memory in a block");
    kernel = device.compile(plan.source);
    require_within(info, plan.block, kernel->max_block(), "threads of this kernel in a block");
}

std::size_t Conveyor::piece_size(const DeviceJob& job) const {
    // The three pieces in flight fill every multiprocessor, and take at most half of the memory.
    constexpr std::size_t kThreadsInUnit = 512;
    const DeviceInfo& info = device_.info();
    const KernelPlan& plan = job.kernel.plan;
    const std::size_t largest = std::max({job.words_in, job.words_out, plan.scratch_words});
    const std::size_t block_bytes = operations_in_block(job) * largest * sizeof(std::uint32_t);
    const std::size_t room = std::min(info.max_buffer_bytes, info.memory_bytes / 2 / kStreams / 3);
    require_within(info, block_bytes, room, "bytes of memory in one buffer");
    const std::size_t blocks = std::min({info.units * divide_up(kThreadsInUnit, plan.block),
                                         room / block_bytes, divide_up(job.count, operations_in_block(job))});
    return blocks * operations_in_block(job);
}

void Conveyor::reserve(const DeviceJob& job) {
    if (job.count == 0) return;
    const std::size_t piece = piece_size(job);
    const BufferSizes needed{
        std::max(sizes_.in, piece * job.words_in), std::max(sizes_.out, piece * job.words_out),
        std::max({sizes_.scratch, piece * job.kernel.plan.scratch_words, std::size_t{1}})};
    const std::size_t streams = std::max(streams_.size(), std::min(kStreams, divide_up(job.count, piece)));
    if (needed.in > sizes_.in || needed.out > sizes_.out || needed.scratch > sizes_.scratch) streams_.clear();
    sizes_ = needed;
    while (streams_.size() < streams) streams_.push_back(device_.make_stream(sizes_));
}

void Conveyor::run(const DeviceJob& job, const Pack& pack, const Unpack& unpack, DeviceTimes& times) {
    if (job.count == 0) return;
    reserve(job);
    const KernelPlan& plan = job.kernel.plan;
    const std::size_t size = piece_size(job);
    const std::size_t pieces = divide_up(job.count, size);
    const auto count_of = [&](std::size_t piece) { return std::min(size, job.count - piece * size); };
    // Each turn takes a piece off its stream, and puts on the one that is next for that stream.
    for (std::size_t piece = 0; piece < pieces + streams_.size(); ++piece) {
        Stream& stream = *streams_[piece % streams_.size()];
        if (piece >= streams_.size()) {
            const std::size_t done = piece - streams_.size();
            const StreamTimes taken = stream.wait();
            times.kernel_ns += taken.kernel_ns;
            times.transfer_ns += taken.transfer_ns;
            times.conversion_ns += time_ns([&] { unpack(done * size, count_of(done), stream.output()); });
        }
        if (piece >= pieces) continue;
        const std::size_t count = count_of(piece);
        times.conversion_ns += time_ns([&] { pack(piece * size, count, stream.input()); });
        stream.upload(count * job.words_in);
        KernelArguments arguments{static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(plan.limbs),
                                  job.bits, static_cast<std::uint32_t>(plan.window)};
        for (; arguments.first < job.steps; arguments.first = arguments.last) {
            arguments.last = arguments.first + std::min(job.steps_in_launch, job.steps - arguments.first);
            stream.launch(*job.kernel.kernel, divide_up(count, operations_in_block(job)), plan.block,
                          arguments);
        }
        stream.download(count * job.words_out);
    }
}

}  // namespace ecbench
