#pragma once

#include <cairn/detail/columns/dictionary.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reflect/codecs/leaves.hpp>
#include <cairn/detail/reflect/codecs/named_enums.hpp>
#include <cairn/detail/reflect/columns/batches.hpp>
#include <cairn/detail/reflect/columns/prefetch.hpp>

#include <algorithm>

namespace cairn::detail {

/// Where a column's values are: inside a list or an array at level `depth`.
struct ColumnSite {
    Encoder& encoder;
    std::size_t depth;
    std::size_t most_rows = SIZE_MAX;
    /// How many base pointers were followed to get here.
    std::size_t base_pointers = 0;

    [[nodiscard]] ColumnSite of_fields() const { return {encoder, depth + 1, most_rows, base_pointers}; }
    [[nodiscard]] ColumnSite of_elements() const { return {encoder, depth + 1, SIZE_MAX, base_pointers}; }
};

/// Writes many values of one type as a column, in two passes:
///
///     bool measure(value)          for each value; false once `Encoding::fail_column` was called
///     ColumnPlan plan(count)       and from then on `kind()`
///     std::byte* place(to, count)  takes the room that was planned, and returns its end
///     void write(value, row)       for each value again
///     void write_ahead(batch)      only where `has_batched_choice`; if it is used, then before every `write`
template <class T, Packing = packing_for_writing<T>()>
class ColumnWriter;

template <class T>
class ColumnWriter<T, Packing::scalar> : public FixedBuilder<T> {
public:
    explicit ColumnWriter(const ColumnSite& /*site*/) {}

    CAIRN_INLINE static bool measure(T /*value*/) { return true; }
};

template <class T>
class ColumnWriter<T, Packing::text> : public StringsBuilder {
public:
    explicit ColumnWriter(const ColumnSite& site) : StringsBuilder(site.encoder.out.scratch(), site.most_rows) {}

    bool measure(const T& value) {
        StringsBuilder::measure(as_text(value));
        return true;
    }
    void write(const T& value, std::size_t /*row*/) { StringsBuilder::write(as_text(value)); }
};

template <class T>
class ColumnWriter<T, Packing::blob> : public SizedBuilder {
public:
    explicit ColumnWriter(const ColumnSite& /*site*/) {}

    CAIRN_INLINE bool measure(const T& value) {
        SizedBuilder::measure(std::size(value));
        return true;
    }
    CAIRN_INLINE static ColumnKind kind() { return ColumnKind::blobs; }
    CAIRN_INLINE void write(const T& value, std::size_t /*row*/) {
        SizedBuilder::write({std::data(value), std::size(value)});
    }
};

/// Looks each enumerator's code up once.
class CAIRN_API NamesWriter : public DictionaryBuilder {
protected:
    static constexpr std::uint16_t unseen = 0;

    explicit NamesWriter(const ColumnSite& site);
    /// For the first value of an enumerator, or one that has none. It sets `code` to the new code plus one.
    bool measure_first(const EnumInfo& info, std::size_t index, std::int64_t number, std::uint16_t& code);

private:
    Encoding& encoding_;
};

template <class T>
class ColumnWriter<T, Packing::named_enum> : public NamesWriter {
public:
    explicit ColumnWriter(const ColumnSite& site) : NamesWriter(site) {}

    bool measure(T value) {
        const std::size_t index = Codec<T>::index_of(value);
        std::uint16_t& code = codes_[index];
        if (code == unseen) [[unlikely]]
            return measure_first(Codec<T>::info, index, static_cast<std::int64_t>(value), code);
        add_code(code - 1U);
        return true;
    }
    CAIRN_INLINE static void write(T /*value*/, std::size_t /*row*/) {}

private:
    /// The last is for values without a name, and stays unseen.
    std::array<std::uint16_t, Codec<T>::count + 1> codes_{};
};

template <class T>
class ColumnWriter<T, Packing::adapted> : public ColumnWriter<WrittenAs<T>> {
public:
    using Stored = ColumnWriter<WrittenAs<T>>;

    explicit ColumnWriter(const ColumnSite& site) : Stored(site), encoder_(site.encoder) {}

    CAIRN_INLINE bool measure(const T& value) {
        if constexpr (has_fixed_size<T>()) {
            return true;
        } else {
            const auto stored = Codec<T>::to_stored(encoder_, value);
            return stored ? Stored::measure(*stored) : encoder_.encoding.fail_column(stored.error());
        }
    }
    CAIRN_INLINE void write(const T& value, std::size_t row) {
        Stored::write(*Codec<T>::to_stored(encoder_, value), row);
    }

private:
    Encoder& encoder_;
};

/// A column whose shape depends on its values. They are written as records on the side, and packed there.
class CAIRN_API RaggedColumn {
public:
    explicit RaggedColumn(const ColumnSite& site);
    RaggedColumn(const RaggedColumn&) = delete;
    RaggedColumn& operator=(const RaggedColumn&) = delete;
    ~RaggedColumn();

    ColumnPlan plan(std::size_t count);
    [[nodiscard]] ColumnKind kind() const { return packed_.kind; }
    std::byte* place(std::byte* to, std::size_t count) const;

protected:
    Encoder& side() { return side_; }
    bool is_sound() { return !side_.out.has_failed() || fail(); }

private:
    bool fail();

    Output records_;
    Encoder side_;
    Column packed_;
};

template <class T>
class ColumnWriter<T, Packing::ragged> : public RaggedColumn {
public:
    using RaggedColumn::RaggedColumn;

    bool measure(const T& value) {
        Codec<T>::write(side(), {}, value);
        return is_sound();
    }
    CAIRN_INLINE static void write(const T& /*value*/, std::size_t /*row*/) {}
};

} // namespace cairn::detail
