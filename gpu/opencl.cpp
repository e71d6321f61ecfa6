// OpenCL 1.2, through the system's loader.
#include <optional>

#include "algos/base/errors.hpp"
#include "gpu/device.hpp"

#if defined(ECBENCH_HAVE_OPENCL)

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include "algos/modules/cache.hpp"
#include "gpu/library.hpp"

namespace ecbench {
namespace {

struct OpenClLoader {
    /// Oclgrind preloads its own functions, which the process's global ones then are.
    Library library{
        std::vector{dlsym(RTLD_DEFAULT, "clGetPlatformIDs") != nullptr ? nullptr : "libOpenCL.so.1"}};
    ECBENCH_IMPORT(clGetPlatformIDs);
    ECBENCH_IMPORT(clGetDeviceIDs);
    ECBENCH_IMPORT(clGetDeviceInfo);
    ECBENCH_IMPORT(clCreateContext);
    ECBENCH_IMPORT(clCreateProgramWithSource);
    ECBENCH_IMPORT(clCreateProgramWithBinary);
    ECBENCH_IMPORT(clBuildProgram);
    ECBENCH_IMPORT(clGetProgramBuildInfo);
    ECBENCH_IMPORT(clGetProgramInfo);
    ECBENCH_IMPORT(clReleaseProgram);
    ECBENCH_IMPORT(clCreateKernel);
    ECBENCH_IMPORT(clGetKernelWorkGroupInfo);
    ECBENCH_IMPORT(clSetKernelArg);
    ECBENCH_IMPORT(clReleaseKernel);
    ECBENCH_IMPORT(clCreateCommandQueue);
    ECBENCH_IMPORT(clReleaseCommandQueue);
    ECBENCH_IMPORT(clCreateBuffer);
    ECBENCH_IMPORT(clReleaseMemObject);
    ECBENCH_IMPORT(clEnqueueMapBuffer);
    ECBENCH_IMPORT(clEnqueueUnmapMemObject);
    ECBENCH_IMPORT(clEnqueueWriteBuffer);
    ECBENCH_IMPORT(clEnqueueReadBuffer);
    ECBENCH_IMPORT(clEnqueueNDRangeKernel);
    ECBENCH_IMPORT(clFlush);
    ECBENCH_IMPORT(clFinish);
    ECBENCH_IMPORT(clWaitForEvents);
    ECBENCH_IMPORT(clGetEventProfilingInfo);
    ECBENCH_IMPORT(clReleaseEvent);
};

const OpenClLoader& opencl() {
    static const OpenClLoader loader;
    return loader;
}

void check_opencl(cl_int status, const char* call) {
    if (status != CL_SUCCESS) throw Error("{} failed with OpenCL's error {}", call, status);
}

/// For the calls that return an object, and their status through a last parameter.
template <class Function, class... Arguments>
auto create_opencl(Function* function, const char* call, Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    const auto object = function(arguments..., &status);
    check_opencl(status, call);
    return object;
}

#define ECBENCH_CL(call, ...) check_opencl(opencl().call(__VA_ARGS__), #call)
#define ECBENCH_CL_CREATE(call, ...) create_opencl(opencl().call, #call, __VA_ARGS__)

/// From a query that is asked first for the size, then for the text.
template <class Query>
std::string queried_text(Query query) {
    std::size_t size = 0;
    query(0, nullptr, &size);
    std::string text(size, '\0');
    query(size, text.data(), nullptr);
    std::erase(text, '\0');
    return text;
}

class OpenClKernel final : public Kernel {
public:
    OpenClKernel(cl_context context, cl_device_id device, const std::string& compiler,
                 const std::string& text)
        : context_(context), device_(device) {
        releases_.add([this] { free_tables(); });
        const std::string source = (compiler.starts_with("Oclgrind") ? "#define ON_OCLGRIND\n" : "") + text;
        const std::string key = compiler + "\n" + source;
        // PoCL keeps a cache of its own, and compiles everything a second time if it is asked for a binary.
        const bool caches_itself =
            compiler.find("pocl") != std::string::npos || compiler.find("PoCL") != std::string::npos;
        const auto cached = caches_itself ? std::nullopt : read_cached(key);
        if (!cached || !load(context, *cached)) {
            build(context, source);
            if (const std::string image = caches_itself ? "" : binary(); !image.empty())
                write_cached(key, image);
        }
        kernel_ = ECBENCH_CL_CREATE(clCreateKernel, program_, "run");
        releases_.add([this] { opencl().clReleaseKernel(kernel_); });
        ECBENCH_CL(clGetKernelWorkGroupInfo, kernel_, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof max_block_,
                   &max_block_, nullptr);
    }

    int max_block() const override { return static_cast<int>(max_block_); }
    cl_kernel kernel() const { return kernel_; }
    cl_mem tables() const { return tables_; }

    void set_tables(std::span<const std::uint32_t> words) override {
        free_tables();
        tables_ = ECBENCH_CL_CREATE(clCreateBuffer, context_, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                    words.size_bytes(), const_cast<std::uint32_t*>(words.data()));
    }

private:
    void free_tables() {
        if (tables_ != nullptr) opencl().clReleaseMemObject(std::exchange(tables_, nullptr));
    }

    cl_int adopt_and_build(cl_program program) {
        program_ = program;
        releases_.add([program] { opencl().clReleaseProgram(program); });
        return opencl().clBuildProgram(program, 1, &device_, "-cl-std=CL1.2 -w", nullptr, nullptr);
    }

    /// A driver may refuse a binary that it made before an update.
    bool load(cl_context context, const std::string& image) {
        const std::size_t size = image.size();
        const auto* bytes = reinterpret_cast<const unsigned char*>(image.data());
        cl_int status = CL_SUCCESS;
        cl_program program =
            opencl().clCreateProgramWithBinary(context, 1, &device_, &size, &bytes, nullptr, &status);
        return status == CL_SUCCESS && adopt_and_build(program) == CL_SUCCESS;
    }

    void build(cl_context context, const std::string& source) {
        const char* text = source.c_str();
        const cl_int status =
            adopt_and_build(ECBENCH_CL_CREATE(clCreateProgramWithSource, context, 1, &text, nullptr));
        if (status != CL_BUILD_PROGRAM_FAILURE) return check_opencl(status, "clBuildProgram");
        throw std::runtime_error("clBuildProgram failed:\n" + queried_text([&](auto... rest) {
                                     ECBENCH_CL(clGetProgramBuildInfo, program_, device_,
                                                CL_PROGRAM_BUILD_LOG, rest...);
                                 }));
    }

    std::string binary() const {
        std::size_t size = 0;
        ECBENCH_CL(clGetProgramInfo, program_, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
        std::string image(size, '\0');
        char* bytes = image.data();
        ECBENCH_CL(clGetProgramInfo, program_, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr);
        return image;
    }

    cl_context context_;
    cl_device_id device_;
    cl_mem tables_ = nullptr;
    cl_program program_ = nullptr;
    cl_kernel kernel_ = nullptr;
    std::size_t max_block_ = 0;
    Releases releases_;
};

class OpenClStream final : public Stream {
public:
    OpenClStream(cl_context context, cl_device_id device, const BufferSizes& sizes)
        : context_(context),
          queue_(ECBENCH_CL_CREATE(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE)) {
        releases_.add([this] { opencl().clReleaseCommandQueue(queue_); });
        buffers_ = {buffer(CL_MEM_READ_ONLY, sizes.in), buffer(CL_MEM_READ_WRITE, sizes.out),
                    buffer(CL_MEM_READ_WRITE, sizes.scratch)};
        input_ = pinned(sizes.in);
        output_ = pinned(sizes.out);
        releases_.add([this] { forget_events(); });
    }

    std::uint32_t* input() override { return input_; }
    const std::uint32_t* output() override { return output_; }

    void upload(std::size_t words) override {
        forget_events();
        ECBENCH_CL(clEnqueueWriteBuffer, queue_, buffers_[0], CL_FALSE, 0, words * sizeof *input_, input_, 0,
                   nullptr, next_event());
    }

    void launch(const Kernel& kernel, std::size_t blocks, int block, const KernelArguments& a) override {
        const auto& own = dynamic_cast<const OpenClKernel&>(kernel);
        cl_kernel handle = own.kernel();
        cl_uint position = 0;
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the handle itself is the argument.
        for (const cl_mem& memory : {buffers_[0], buffers_[1], buffers_[2], own.tables()})
            ECBENCH_CL(clSetKernelArg, handle, position++, sizeof(cl_mem), &memory);
        for (const cl_uint value : {a.count, a.limbs, a.bits, a.window, a.first, a.last, a.steps})
            ECBENCH_CL(clSetKernelArg, handle, position++, sizeof value, &value);
        const std::size_t local = block;
        const std::size_t global = blocks * local;
        ECBENCH_CL(clEnqueueNDRangeKernel, queue_, handle, 1, nullptr, &global, &local, 0, nullptr,
                   next_event());
    }

    void download(std::size_t words) override {
        ECBENCH_CL(clEnqueueReadBuffer, queue_, buffers_[1], CL_FALSE, 0, words * sizeof *output_, output_, 0,
                   nullptr, next_event());
        ECBENCH_CL(clFlush, queue_);
    }

    StreamTimes wait() override {
        // Unlike clFinish, this reports a command that failed while it ran. The context may then be useless.
        if (const cl_int status = opencl().clWaitForEvents(events_.size(), events_.data());
            status != CL_SUCCESS)
            throw DeviceLost("clWaitForEvents failed with OpenCL's error {}", status);
        StreamTimes times;
        for (std::size_t i = 0; i < events_.size(); ++i) {
            const bool transfer = i == 0 || i + 1 == events_.size();
            (transfer ? times.transfer_ns : times.kernel_ns) +=
                static_cast<double>(moment(events_[i], CL_PROFILING_COMMAND_END) -
                                    moment(events_[i], CL_PROFILING_COMMAND_START));
        }
        return times;
    }

private:
    cl_mem buffer(cl_mem_flags flags, std::size_t words) {
        cl_mem memory =
            ECBENCH_CL_CREATE(clCreateBuffer, context_, flags, words * sizeof(std::uint32_t), nullptr);
        releases_.add([memory] { opencl().clReleaseMemObject(memory); });
        return memory;
    }

    /// Drivers pin the memory behind a mapped buffer that they allocated on the host.
    std::uint32_t* pinned(std::size_t words) {
        cl_mem memory = buffer(CL_MEM_ALLOC_HOST_PTR, words);
        void* address =
            ECBENCH_CL_CREATE(clEnqueueMapBuffer, queue_, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                              words * sizeof(std::uint32_t), 0, nullptr, nullptr);
        releases_.add([this, memory, address] {
            opencl().clEnqueueUnmapMemObject(queue_, memory, address, 0, nullptr, nullptr);
            opencl().clFinish(queue_);
        });
        return static_cast<std::uint32_t*>(address);
    }

    cl_event* next_event() { return &events_.emplace_back(nullptr); }

    void forget_events() {
        for (cl_event event : events_) {
            if (event != nullptr) opencl().clReleaseEvent(event);
        }
        events_.clear();
    }

    static cl_ulong moment(cl_event event, cl_profiling_info which) {
        cl_ulong ns = 0;
        ECBENCH_CL(clGetEventProfilingInfo, event, which, sizeof ns, &ns, nullptr);
        return ns;
    }

    cl_context context_;
    cl_command_queue queue_;
    std::array<cl_mem, 3> buffers_{};
    std::uint32_t* input_ = nullptr;
    std::uint32_t* output_ = nullptr;
    std::vector<cl_event> events_;  ///< The upload, the launches and the download.
    Releases releases_;
};

class OpenClDevice final : public Device {
public:
    OpenClDevice(cl_device_id device, int index) : device_(device) {
        // Oclgrind claims to be every type at once.
        const auto type = number<cl_device_type>(CL_DEVICE_TYPE);
        info_ = {.api = Api::kOpenCl,
                 .index = index,
                 .name = text(CL_DEVICE_NAME),
                 .gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0,
                 .version = text(CL_DEVICE_VERSION) + ", driver " + text(CL_DRIVER_VERSION),
                 .units = static_cast<int>(number<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS)),
                 .memory_bytes = number<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
                 .max_buffer_bytes = number<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                 .shared_bytes = number<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE),
                 .max_block = static_cast<int>(number<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE)),
                 .driver = text(CL_DRIVER_VERSION)};
        // AMD's drivers report the size that they prefer. A kernel that states its own may have the true
        // limit.
        constexpr cl_device_info kMaxWorkGroupSizeAmd = 0x4031;
        if (std::size_t limit = 0;
            text(CL_DEVICE_EXTENSIONS).find("cl_amd_device_attribute_query") != std::string::npos &&
            opencl().clGetDeviceInfo(device_, kMaxWorkGroupSizeAmd, sizeof limit, &limit, nullptr) ==
                CL_SUCCESS)
            info_.max_block = std::max(info_.max_block, static_cast<int>(limit));
    }

    const DeviceInfo& info() const override { return info_; }

    std::unique_ptr<Kernel> compile(const std::string& source) override {
        return std::make_unique<OpenClKernel>(context(), device_, info_.name + ", " + info_.version, source);
    }

    std::unique_ptr<Stream> make_stream(const BufferSizes& sizes) override {
        return std::make_unique<OpenClStream>(context(), device_, sizes);
    }

private:
    template <class Number>
    Number number(cl_device_info which) const {
        Number value = 0;
        ECBENCH_CL(clGetDeviceInfo, device_, which, sizeof value, &value, nullptr);
        return value;
    }

    std::string text(cl_device_info which) const {
        return queried_text([&](auto... rest) { ECBENCH_CL(clGetDeviceInfo, device_, which, rest...); });
    }

    /// It lasts as long as the process.
    cl_context context() {
        if (context_ == nullptr)
            context_ = ECBENCH_CL_CREATE(clCreateContext, nullptr, 1, &device_, nullptr, nullptr);
        return context_;
    }

    cl_device_id device_;
    DeviceInfo info_;
    cl_context context_ = nullptr;
};

/// From a query that is asked first for the count. "None" is an error to OpenCL, and an empty list here.
template <class Handle, class Query>
std::vector<Handle> queried_handles(const char* call, Query query) {
    constexpr cl_int kNoPlatform = -1001;
    cl_uint count = 0;
    const cl_int status = query(0, nullptr, &count);
    if (status == kNoPlatform || status == CL_DEVICE_NOT_FOUND) return {};
    check_opencl(status, call);
    std::vector<Handle> handles(count);
    if (count > 0) check_opencl(query(count, handles.data(), nullptr), call);
    return handles;
}

}  // namespace

Runtime open_opencl() {
    // PoCL 3.1 compiles a block of one or two threads by copying the code, and aborts on some barriers there.
    setenv("POCL_FULL_REPLICATION_THRESHOLD", "0", 0);
    Runtime runtime;
    std::string cause = "no platform has a device";
    const auto attempt = [&](auto step) {
        try {
            step();
        } catch (const std::runtime_error& error) {
            cause = error.what();
        }
    };
    std::vector<cl_platform_id> platforms;
    attempt(
        [&] { platforms = queried_handles<cl_platform_id>("clGetPlatformIDs", opencl().clGetPlatformIDs); });
    for (cl_platform_id platform : platforms) {
        attempt([&] {  // One broken driver must not hide the others.
            const auto query = [&](auto... rest) {
                return opencl().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, rest...);
            };
            for (cl_device_id device : queried_handles<cl_device_id>("clGetDeviceIDs", query))
                runtime.devices.push_back(std::make_unique<OpenClDevice>(device, runtime.devices.size()));
        });
    }
    if (runtime.devices.empty())
        runtime.problem =
            "OpenCL needs its loader and a driver, such as Debian's ocl-icd-libopencl1 and, for the CPU, "
            "pocl-opencl-icd (" +
            cause + ")";
    return runtime;
}

}  // namespace ecbench

#else

ecbench::Runtime ecbench::open_opencl() {
    return {.problem = "built without OpenCL; install opencl-c-headers and build again"};
}

#endif
