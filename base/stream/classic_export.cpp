#include "stream/classic.hpp"

#include <cairn/detail/access.hpp>

#include "stream/extent.hpp"
#include "stream/scalar.hpp"

namespace cairn::stream {
namespace {

Error cannot_export(const std::string& what) { return {ErrorCode::invalid, "the classic form can't hold " + what}; }

class Exporter {
public:
    Exporter(ClassicTarget target, detail::Output& output) : target_(target), output_(output) {}

    template <class Records>
    Status export_all(const Records& records) {
        for (const Record record : records) {
            if (record.type() == Type::null && std::is_same_v<Records, View>) {
                if (target_ == ClassicTarget::xml_with_nulls) output_.record(record.id(), Type::null, 0);
                continue;
            }
            if (Status exported = export_record(record); !exported) return exported;
            if (output_.has_failed()) break;
        }
        return {};
    }

private:
    Status export_record(const Record& record) {
        if (!is_container(record.type())) {
            return export_leaf(record).transform_error([&](const Error& error) { return record.blame(error); });
        }
        output_.open(record.id(), Type::list);
        Status exported =
            record.type() == Type::list ? export_all(*record.as<View>()) : export_all(*record.as<Array>());
        output_.close();
        return exported;
    }

    Status export_leaf(const Record& record) {
        const Value value = detail::value_of(record);
        if (value.type == Type::u_int64) return export_narrowed<std::uint32_t>(record.id(), value);
        if (value.type == Type::s_int64) return export_narrowed<std::int32_t>(record.id(), value);
        if (is_real(value.type)) return export_real(record.id(), value);
        if (value.type == Type::null) return cannot_export("a null element");
        if (is_later(value.type)) return cannot_export(describe(value.type));
        if (value.type == Type::string && text_of(value.bytes).find('\0') != std::string_view::npos) {
            return cannot_export("a string with a NUL");
        }
        output_.copy(record.id(), value);
        return {};
    }

    template <class Narrow>
    Status export_narrowed(std::string_view id, const Value& value) {
        Narrow number = 0;
        if (!detail::read_scalar(value, number)) return cannot_export(scalar_text(value) + ", which needs 64 bits");
        output_.scalar(id, number);
        return {};
    }

    Status export_real(std::string_view id, const Value& value) {
        const std::string text = classic_text(value);
        if (text.ends_with(')')) return cannot_export("a NaN's payload");
        if (target_ != ClassicTarget::binary) {
            output_.copy(id, value);
        } else {
            const Type type = value.type == Type::float32 ? classic_float : classic_double;
            output_.copy(id, {type, bytes_of({text.c_str(), text.size() + 1})});
        }
        return {};
    }

    ClassicTarget target_;
    detail::Output& output_;
};

} // namespace

std::string classic_text(const Value& value) {
    std::string text = scalar_text(value);
    return text == "nan(0xffc00000)" || text == "nan(0xfff8000000000000)" ? "-nan" : text;
}

Result<detail::Buffer> to_classic(View view, ClassicTarget target, const SaveOptions& options) {
    const Extent extent = extent_of(Value{Type::list, view.bytes()});
    if (extent.row_bytes() > options.limits.expanded_bytes) return too_expanded(options.limits);
    if (extent.least_classic_bytes() > largest_stream(options.limits)) return too_large(options.limits);

    detail::Output output(options.limits, options.memory);
    if (const Status exported = Exporter(target, output).export_all(view); !exported) return exported.error();
    if (const Result<Bytes> stream = output.stream(); !stream) return stream.error();
    detail::Buffer result = output.release();
    if (result.size() == 0) *result.extend(1) = detail::little_order;
    return result;
}

} // namespace cairn::stream
