#include "fuzz/targets.hpp"

#include <cstdint>
#include <cstdlib>

// CAIRN_FUZZ_TARGET names the target, so that one program serves for all.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("CAIRN_FUZZ_TARGET");
    static const fuzz::Target target = fuzz::targets().at(name != nullptr ? name : "stream");
    target(std::as_bytes(std::span(data, size)));
    return 0;
}
