#include "core/options.hpp"

#include <initializer_list>

namespace cairn {
namespace {

constexpr std::string_view reads_no_structs = "this call reads no structs; give it to load<T> or decode";

struct GivenOption {
    std::string_view name;
    bool is_set;
};

Status refuse_any(std::initializer_list<GivenOption> options, std::string_view reason) {
    for (const GivenOption& option : options) {
        if (option.is_set) return core::unusable_option(option.name, reason);
    }
    return {};
}

} // namespace

Error core::unusable_option(std::string_view option, std::string_view reason) {
    return {ErrorCode::invalid,
            "the option `" + std::string(option) + "` can't be followed, as " + std::string(reason)};
}

Status core::refuse_struct_options(const LoadOptions& options) {
    const bool needs_versions =
        options.missing_version == MissingVersion::current || options.missing_version == MissingVersion::fail;
    if (needs_versions && options.schema == nullptr) return unusable_option("missing_version", reads_no_structs);
    return refuse_field_options(options);
}

Status core::refuse_field_options(const LoadOptions& options) {
    return refuse_any({{"unknown_names", options.unknown_names != UnknownNames::fail},
                       {"unknown_ids", options.unknown_ids == UnknownIds::fail}},
                      reads_no_structs);
}

Status detail::refuse_backend_options(const SaveOptions& options) {
    return refuse_any({{"backend", options.backend != nullptr},
                       {"form", options.form.value_or(Form::binary) != Form::binary},
                       {"checksum", options.checksum},
                       {"notes", options.notes != nullptr},
                       {"schema", options.schema != nullptr}},
                      "this call uses no backend; give it to save");
}

Status detail::refuse_backend_options(const LoadOptions& options) {
    return refuse_any(
        {{"backend", options.backend != nullptr}, {"strict", options.strict}, {"schema", options.schema != nullptr}},
        "this call uses no backend; give it to load");
}

} // namespace cairn
