#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/detail/buffer.hpp>
#include <cairn/detail/scalar.hpp>
#include <cairn/options.hpp>

// Compressed, little-endian primitives with no ids or types, for data that needs no tags.
// The reader must ask for exactly what the writer put, in the same order.
namespace cairn {

class CAIRN_API RawWriter {
public:
    explicit RawWriter(std::pmr::memory_resource* memory = nullptr) : bytes_(memory) {}

    template <detail::Scalar T>
    void put(T value) {
        store_little<detail::StoredScalar<T>>(bytes_.extend(sizeof(detail::StoredScalar<T>)), value);
    }
    /// The bytes alone, without their length.
    void put_bytes(Bytes block) { bytes_.append(block); }

    /// Writes everything that was put, as gzip. For a file, call it from `replace_file`.
    Result<void> write(ByteSink& sink, const SaveOptions& options = {}) const;

private:
    detail::Buffer bytes_;
};

class CAIRN_API RawReader {
public:
    /// Inflates and checks all of `source`, so that no damaged value is ever handed out.
    static Result<RawReader> open(ByteSource& source, const LoadOptions& options = {});

    template <detail::Scalar T>
    Result<T> get() {
        const Result<Bytes> bytes = get_bytes(sizeof(detail::StoredScalar<T>));
        if (!bytes) return bytes.error();
        const detail::Value stored{detail::stored_type<T>, *bytes};
        T value{};
        if (!detail::read_scalar(stored, value)) {
            return detail::mismatch(stored, detail::type_of_scalar<T>()).with_file(name_);
        }
        return value;
    }
    /// The bytes last as long as the reader.
    Result<Bytes> get_bytes(std::size_t count) CAIRN_LIFETIMEBOUND;

    /// A reader that was moved from has nothing left.
    [[nodiscard]] std::size_t remaining() const { return bytes_.size() > position_ ? bytes_.size() - position_ : 0; }

private:
    RawReader(detail::Buffer bytes, std::string name) : bytes_(std::move(bytes)), name_(std::move(name)) {}

    detail::Buffer bytes_;
    std::size_t position_ = 0;
    std::string name_;
};

} // namespace cairn
