#include "algos/peers/loaded_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include "algos/base/lists.hpp"
#include "algos/isa/processor.hpp"
#include "algos/modules/cache.hpp"

namespace ecbench {
namespace {

const link_map* map_of(const char* file) {
    void* handle = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    link_map* map = nullptr;
    if (handle == nullptr) return nullptr;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    dlclose(handle);
    return map;
}

/// The texts with that tag in the dynamic section.
std::vector<std::string> dynamic_texts(const link_map* map, int tag) {
    ElfW(Addr) table = 0;
    std::vector<ElfW(Addr)> offsets;
    for (const auto* entry = map != nullptr ? map->l_ld : nullptr;
         entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
        // The loader has made the address absolute, unless the section is read-only.
        if (entry->d_tag == DT_STRTAB)
            table = entry->d_un.d_ptr + (entry->d_un.d_ptr < map->l_addr ? map->l_addr : 0);
        if (entry->d_tag == tag) offsets.push_back(entry->d_un.d_val);
    }
    return mapped(offsets, [&](ElfW(Addr) offset) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ELF gives addresses as integers.
        return std::string(reinterpret_cast<const char*>(table + offset));
    });
}

void add_needed(const link_map* map, std::vector<std::string>& files) {
    for (const std::string& name : dynamic_texts(map, DT_NEEDED)) {
        const link_map* needed = map_of(name.c_str());
        if (needed == nullptr || contains(files, needed->l_name)) continue;
        files.emplace_back(needed->l_name);
        add_needed(needed, files);
    }
}

}  // namespace

std::string library_holding(const void* address) {
    Dl_info found{};
    return dladdr(address, &found) != 0 ? found.dli_fname : "";
}

std::string soname_of(const std::string& file) {
    return joined(dynamic_texts(map_of(file.c_str()), DT_SONAME), "");
}

std::vector<std::string> libraries_needed_by(const char* file) {
    std::vector<std::string> files;
    add_needed(map_of(file), files);
    return files;
}

bool lacks_mulx(const std::string& file) {
    if (!contains(instruction_sets(), "bmi2")) return false;
    // No library has a call that tells which of its kernels it was built with, so look for the instruction.
    const std::string code = file_content(file);
    int found = 0;
    for (std::size_t i = 0; i + 3 < code.size(); ++i) {
        const auto byte = [&](int offset) { return static_cast<unsigned char>(code[i + offset]); };
        if (byte(0) == 0xc4 && (byte(1) & 0x1f) == 2 && (byte(2) & 0x87) == 0x83 && byte(3) == 0xf6) ++found;
    }
    return !code.empty() && found < 8;  // A few may be chance.
}

}  // namespace ecbench
