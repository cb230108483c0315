#include "python/number_buffer.hpp"

#include <cairn/encode.hpp>

#include <algorithm>
#include <bit>

namespace cairn::python {
namespace {

/// From a format of Python's module `struct`, without its byte order.
std::optional<Type> type_of_format(std::string_view format, py::ssize_t size) {
    if (format == "?") return Type::boolean;
    if (format == "f") return Type::float32;
    if (format == "d") return Type::float64;
    if (format.size() != 1 || format.find_first_of("bhilqnBHILQN") != 0) return std::nullopt;
    const bool is_signed = format[0] >= 'a';
    switch (size) {
    case 1: return is_signed ? Type::s_int8 : Type::u_int8;
    case 2: return is_signed ? Type::s_int16 : Type::u_int16;
    case 4: return is_signed ? Type::s_int32 : Type::u_int32;
    default: return is_signed ? Type::s_int64 : Type::u_int64;
    }
}

class BufferWriter {
public:
    BufferWriter(const py::buffer_info& info, Type type, bool is_swapped)
        : info_(info), type_(type), is_swapped_(is_swapped) {}

    void put(Writer& out, std::string_view id, const std::byte* start, std::size_t dimension) const {
        if (dimension + 1 < info_.shape.size()) {
            out.array(id, [&] {
                for (py::ssize_t index = 0; index < info_.shape[dimension]; ++index)
                    put(out, {}, start + index * info_.strides[dimension], dimension + 1);
            });
        } else if (type_ == Type::boolean) {
            put_row<std::uint8_t, bool>(out, id, start);
        } else {
            visit_number_type(type_, [&]<class Number>(Number) { put_row<Number, Number>(out, id, start); });
        }
    }

private:
    template <class Stored, class Value>
    void put_row(Writer& out, std::string_view id, const std::byte* start) const {
        if (info_.shape.empty()) {
            out.put(id, static_cast<Value>(load<Stored>(start)));
            return;
        }
        std::vector<Value> values(static_cast<std::size_t>(info_.shape.back()));
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] =
                static_cast<Value>(load<Stored>(start + static_cast<py::ssize_t>(index) * info_.strides.back()));
        out.array(id, values);
    }

    template <class Number>
    Number load(const std::byte* from) const {
        std::array<std::byte, sizeof(Number)> bytes{};
        std::copy_n(from, bytes.size(), bytes.begin());
        if (is_swapped_) std::ranges::reverse(bytes);
        return std::bit_cast<Number>(bytes);
    }

    const py::buffer_info& info_;
    Type type_;
    bool is_swapped_;
};

/// Converts a number or arrays of them, as a load would.
template <class Number>
Status put_converted(Writer& out, std::string_view id, const Record& record, std::size_t dimensions) {
    if (dimensions == 0) return record.as<Number>().transform([&](Number number) { out.put(id, number); });
    if (dimensions == 1) {
        return record.as<std::vector<Number>>().transform(
            [&](const std::vector<Number>& numbers) { out.array(id, numbers); });
    }
    Status converted;
    out.array(id, [&] {
        for (const Record row : *record.as<Array>()) {
            if (converted) converted = put_converted<Number>(out, {}, row, dimensions - 1);
        }
    });
    return converted;
}

} // namespace

Status put_buffer(Writer& out, std::string_view id, const py::buffer& buffer, std::optional<Type> wanted) {
    const py::buffer_info info = buffer.request();
    std::string_view format = info.format;
    const bool is_big = format.find_first_of(">!") == 0;
    const bool is_swapped = std::endian::native == std::endian::little ? is_big : format.starts_with('<');
    if (format.find_first_of("@=<>!") == 0) format.remove_prefix(1);
    const std::optional<Type> type = type_of_format(format, info.itemsize);
    if (!type) {
        return Error(ErrorCode::wrong_type,
                     "wanted bools, integers, or floats of 32 or 64 bits, found a buffer of the format " + info.format);
    }
    const BufferWriter writer(info, *type, is_swapped);
    const auto* start = static_cast<const std::byte*>(info.ptr);
    const bool converts = wanted && wanted != type && type != Type::boolean && is_number_type(*wanted);
    if (!converts) {
        writer.put(out, id, start, 0);
        return {};
    }
    Writer side;
    writer.put(side, {}, start, 0);
    Status converted;
    return side.view().and_then([&](View records) {
        visit_number_type(*wanted, [&]<class Number>(Number) {
            converted = put_converted<Number>(out, id, *records.begin(), info.shape.size());
        });
        return converted.transform_error([](const Error& error) {
            const std::vector<RecordPath::Step>& steps = error.path().steps;
            return error.with_path({{steps.begin() + 1, steps.end()}});
        });
    });
}

} // namespace cairn::python
