#include <cairn/backend.hpp>
#include <cairn/save.hpp>

#include "core/error.hpp"
#include "io/lines.hpp"
#include "io/read.hpp"
#include "io/save_over.hpp"
#include "io/write.hpp"

namespace cairn::detail {

Status load_root(ByteSource& source, const RootReader& reader, const LoadOptions& options) {
    const Result<Block> block = io::read(source, options);
    if (!block) return block.error();

    return io::run_with_lines(source, block->view(), options, [&](const NoticeSink& notices) {
        LoadOptions own = options;
        own.notices = notices;
        return decode_document(block->view(), reader, own);
    });
}

Status load_root(const FileName& file, const RootReader& reader, const LoadOptions& options) {
    return io::with_source(file, options, [&](ByteSource& source) { return load_root(source, reader, options); });
}

Status save_root(const FileName& file, RootWriter write, const SaveOptions& options) {
    const Result<Form> form = io::form_to_save(file, options);
    if (!form) return form.error();
    SaveOptions own = options;
    if (options.backend == nullptr) own.form = *form;
    own.notices = core::naming_file(options.notices, file.text());
    DataLists data_lists;
    const auto write_and_note = [&](Encoder& encoder) {
        if (*form != Form::binary) encoder.encoding.data_lists = &data_lists;
        write(encoder);
    };
    const Result<Block> block = encode_document(write_and_note, own);
    if (!block) return block.error().with_file(file.text());
    own.notices = io::notices_for_structs(options.notices);
    return io::save_over(file, block->view(), *form, &data_lists, own);
}

Status save_root(ByteSink& sink, RootWriter write, const SaveOptions& options) {
    const Result<Block> block = encode_document(write, options);
    if (!block) return block.error();
    SaveOptions own = options;
    own.notices = io::notices_for_structs(options.notices);
    return save(sink, block->view(), own);
}

} // namespace cairn::detail
