# Run at build time. Writes OUTPUT, which defines FUNCTION to return the FILES below BASE with their texts.
set(entries "")
foreach(name IN LISTS FILES)
    file(READ ${BASE}/${name} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"algos/base/embedded.hpp\"
namespace ecbench {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static const EmbeddedFile files[]{${entries}};
    return files;
}
}
")
