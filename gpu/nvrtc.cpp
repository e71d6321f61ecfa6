#include "gpu/nvrtc.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>

#include "algos/base/lists.hpp"
#include "algos/modules/cache.hpp"
#include "gpu/library.hpp"

#if defined(ECBENCH_HAVE_CUDA)
#include <cuda.h>
#include <fmt/format.h>
#include <nvrtc.h>
#endif

namespace ecbench {

#if defined(ECBENCH_HAVE_CUDA)

namespace {

std::optional<int> driver_major;

/// ECBENCH_NVRTC, or else the build's own and then this machine's. Those too new for the driver come last.
std::vector<const char*> nvrtc_files() {
    if (const char* named = std::getenv("ECBENCH_NVRTC"); named != nullptr && *named != '\0') return {named};
    using File = std::pair<int, const char*>;
    std::vector<File> files{{CUDA_VERSION / 1000, ECBENCH_NVRTC_PATH},
                            {13, "libnvrtc.so.13"},
                            {12, "libnvrtc.so.12"},
                            {11, "libnvrtc.so.11.2"}};
    std::stable_partition(files.begin(), files.end(),
                          [](const File& file) { return file.first <= driver_major.value_or(file.first); });
    return mapped(files, &File::second);
}

struct Nvrtc {
    Nvrtc() {
        check(nvrtcVersion(&version.major, &version.minor));
        // NVRTC asks for this by its name alone, which finds it only if it is loaded or on the loader's path.
        dlopen(fmt::format("{}/libnvrtc-builtins.so.{}", library.folder(), version.text()).c_str(), RTLD_NOW);
    }

    CudaVersion version;
    Library library{nvrtc_files()};
    ECBENCH_IMPORT(nvrtcVersion);
    ECBENCH_IMPORT(nvrtcGetErrorString);
    ECBENCH_IMPORT(nvrtcGetNumSupportedArchs);
    ECBENCH_IMPORT(nvrtcGetSupportedArchs);
    ECBENCH_IMPORT(nvrtcCreateProgram);
    ECBENCH_IMPORT(nvrtcDestroyProgram);
    ECBENCH_IMPORT(nvrtcCompileProgram);
    ECBENCH_IMPORT(nvrtcGetProgramLogSize);
    ECBENCH_IMPORT(nvrtcGetProgramLog);
    ECBENCH_IMPORT(nvrtcGetCUBINSize);
    ECBENCH_IMPORT(nvrtcGetCUBIN);
    ECBENCH_IMPORT(nvrtcGetPTXSize);
    ECBENCH_IMPORT(nvrtcGetPTX);

    void check(nvrtcResult status, const std::string& detail = "") const {
        if (status != NVRTC_SUCCESS) throw Error("NVRTC: {}{}", nvrtcGetErrorString(status), detail);
    }
};

const Nvrtc& nvrtc() {
    static const Nvrtc api;
    return api;
}

Cubin run_nvrtc(const std::string& source, const std::vector<const char*>& options, bool ptx) {
    const Nvrtc& api = nvrtc();
    nvrtcProgram created = nullptr;
    api.check(api.nvrtcCreateProgram(&created, source.c_str(), "kernel.cu", 0, nullptr, nullptr));
    const auto destroy = [&](nvrtcProgram program) { api.nvrtcDestroyProgram(&program); };
    const std::unique_ptr<_nvrtcProgram, decltype(destroy)> program(created, destroy);
    const nvrtcResult status =
        api.nvrtcCompileProgram(program.get(), static_cast<int>(options.size()), options.data());

    Cubin cubin;
    std::size_t size = 0;
    api.check(api.nvrtcGetProgramLogSize(program.get(), &size));
    cubin.log.resize(size);
    api.check(api.nvrtcGetProgramLog(program.get(), cubin.log.data()));
    std::erase(cubin.log, '\0');
    api.check(status, "\n" + cubin.log);
    api.check((ptx ? api.nvrtcGetPTXSize : api.nvrtcGetCUBINSize)(program.get(), &size));
    cubin.image.resize(size);
    api.check((ptx ? api.nvrtcGetPTX : api.nvrtcGetCUBIN)(program.get(), cubin.image.data()));
    return cubin;
}

Cubin compile_cached(const std::string& source, int architecture, bool ptx) {
    const std::string option = fmt::format("--gpu-architecture={}_{}", ptx ? "compute" : "sm", architecture);
    const std::string key = fmt::format("NVRTC {} {}\n{}", nvrtc().version.text(), option, source);
    if (const auto entry = read_cached(key)) {
        const std::size_t end = entry->find('\0');
        return {entry->substr(end + 1), entry->substr(0, end)};
    }
    std::vector options{option.c_str(), "--ptxas-options=-v"};
    // From 12.9, NVRTC keeps a cache in the driver, and a kernel from there comes without its log.
    if (!nvrtc().version.is_before({12, 9})) options.push_back("--no-cache");
    Cubin cubin = run_nvrtc(source, options, ptx);
    write_cached(key, cubin.log + '\0' + cubin.image);
    return cubin;
}

}  // namespace

std::string nvrtc_problem() {
    try {
        nvrtc();
        return "";
    } catch (const std::runtime_error& error) {
        return std::string("NVRTC cannot be loaded (") + error.what() + "); install the CUDA Toolkit";
    }
}

std::vector<int> nvrtc_architectures() {
    int count = 0;
    nvrtc().check(nvrtc().nvrtcGetNumSupportedArchs(&count));
    std::vector<int> architectures(count);
    nvrtc().check(nvrtc().nvrtcGetSupportedArchs(architectures.data()));
    return architectures;
}

void prefer_nvrtc_for(CudaVersion driver) {
    driver_major = driver.major;
}

CudaVersion nvrtc_version() {
    return nvrtc().version;
}

Cubin compile_cubin(const std::string& source, int architecture) {
    return compile_cached(source, architecture, false);
}

std::string compile_ptx(const std::string& source, int architecture) {
    return compile_cached(source, architecture, true).image;
}

#else

CudaVersion nvrtc_version() {
    throw Unavailable(nvrtc_problem());
}

std::string nvrtc_problem() {
    return "built without CUDA; install the CUDA Toolkit and build again";
}

std::vector<int> nvrtc_architectures() {
    throw Unavailable(nvrtc_problem());
}

Cubin compile_cubin(const std::string& /*source*/, int /*architecture*/) {
    throw Unavailable(nvrtc_problem());
}

#endif

}  // namespace ecbench
