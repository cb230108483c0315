#pragma once

#include <cairn/detail/output.hpp>
#include <cairn/fields.hpp>

namespace cairn::detail {

struct Encoder;
struct SharedObjects;

/// An object behind a `shared_ptr`, with its type erased so that one table can hold them all.
struct SharedObject {
    std::shared_ptr<const void> pointer;
    std::string_view type;
    void (*write)(Encoder& encoder, const SharedObject& self);
};

/// What all the outputs of one call to `encode` have in common.
class CAIRN_API Encoding {
public:
    /// Only a whole document has a root to keep shared objects in.
    enum class Target : std::uint8_t { document, record };

    Encoding(const SaveOptions& options, Target target) : options_(options), target_(target) {}

    [[nodiscard]] const SaveOptions& options() const { return options_; }

    /// The object's index in `$shared`.
    Result<std::uint32_t> share(const SharedObject& object, bool is_owner);
    /// Writes `$shared`, if anything was shared.
    void finish(Output& out) {
        if (shared_) write_shared(out);
    }

    /// A column has no open record to blame, so its error waits here while its path is built on the way up.
    /// Both return false.
    bool fail_column(const Error& error);
    bool fail_column_under(std::string_view id, std::size_t index);
    void report_column_error(Output& out, std::string_view id);
    [[nodiscard]] bool has_column_error() const { return column_error_.has_value(); }

private:
    struct Free {
        CAIRN_API void operator()(SharedObjects* objects) const;
    };

    void write_shared(Output& out);

    const SaveOptions& options_;
    Target target_;
    std::unique_ptr<SharedObjects, Free> shared_;
    std::optional<Error> column_error_;
};

struct Encoder {
    Output& out;
    Encoding& encoding;
};

CAIRN_API void write_unknown(Output& out, const UnknownRecords& unknown);

} // namespace cairn::detail
