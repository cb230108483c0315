#pragma once

#include "content/modded.hpp"

namespace test::patches {

inline std::string item(const std::string& name, const std::string& more = {}) {
    return list_record("", text_record("name", name) + more);
}
inline std::string price(int value) { return number_record("price", value); }
inline std::string items(const std::string& elements) { return array_record("items", elements); }
inline std::string tags(const std::string& id, std::initializer_list<std::string> words) {
    std::string elements;
    for (const std::string& word : words) elements += "<string>" + word + "</string>";
    return array_record(id, elements);
}
inline std::string base(const std::string& name) { return text_record("$base", name); }
inline std::string version(int number) { return "<u_int32 id=\"$version\">" + std::to_string(number) + "</u_int32>"; }

struct Patched : Modded {
    Result<Resolved> resolve(const LoadOptions& options = {}) { return open().resolve("a.xml", {}, options); }
    std::string result(const LoadOptions& options = {}) {
        const Result<Resolved> resolved = resolve(options);
        return resolved ? brief(resolved->block()) : outcome(resolved);
    }
    static std::string data(const std::string& records) { return brief(from_xml(records)); }
};

} // namespace test::patches
