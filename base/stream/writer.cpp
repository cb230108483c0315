#include <cairn/detail/access.hpp>

#include "core/text.hpp"
#include "stream/types.hpp"

namespace cairn {

void Writer::put_later(std::string_view id, Type type, Bytes value) {
    if (!accepts(id)) return;
    if (!stream::is_later(type)) {
        output_.fail(id, Error(ErrorCode::invalid, "wanted a type from 19 to 254, found " + stream::describe(type)));
    }
    if (!output_.has_failed()) output_.copy(id, {type, value});
}

void Writer::open_block(std::string_view id) {
    if (accepts(id)) output_.open(id, Type::list);
}

void Writer::open_array(std::string_view id) {
    if (accepts(id)) output_.open(id, Type::array);
}

bool Writer::refuse(std::string_view id) {
    const char* fault = id.size() > detail::longest_id ? " is longer than 4096 bytes" : " holds a NUL";
    output_.fail(Error(ErrorCode::invalid, "the id " + core::quoted(id) + fault));
    return false;
}

Result<View> Writer::view() const& {
    if (output_.appendix && !output_.has_failed()) {
        return Error(ErrorCode::invalid, "a shared_ptr or weak_ptr needs a whole document, which only Writer::finish, "
                                         "cairn::encode and cairn::save make");
    }
    return output_.stream().transform([](Bytes stream) { return detail::Access::view(stream); });
}

Result<Block> Writer::finish() {
    if (output_.appendix && output_.stream()) output_.appendix->write(output_);
    const Result<Bytes> stream = output_.stream();
    detail::Buffer storage = output_.release();
    if (!stream) return stream.error();
    return detail::Access::block(std::move(storage), *stream);
}

} // namespace cairn
