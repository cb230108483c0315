#pragma once

#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/content.hpp>

namespace test {

struct Ware {
    std::string code;
    int price = 0;
    std::vector<std::string> tags;
};
CAIRN_ALL_FIELDS(Ware, code, price, tags);

struct Shop {
    std::vector<Ware> wares;
};
constexpr auto cairn_describe(Tag<Shop> /*type*/) { return fields(field("wares", &Shop::wares).key("code")); }

inline std::string text_record(const std::string& id, const std::string& value) {
    return "<string id=\"" + id + "\">" + value + "</string>";
}
inline std::string number_record(const std::string& id, int value) {
    return "<s_int32 id=\"" + id + "\">" + std::to_string(value) + "</s_int32>";
}
inline std::string flag_record(const std::string& id) { return "<bool id=\"" + id + "\">1</bool>"; }
inline std::string list_record(const std::string& id, const std::string& records) {
    return (id.empty() ? "<list>" : "<list id=\"" + id + "\">") + records + "</list>";
}
inline std::string array_record(const std::string& id, const std::string& elements) {
    return (id.empty() ? "<array>" : "<array id=\"" + id + "\">") + elements + "</array>";
}

/// A game with two add-ons, of which `high` wins.
struct Modded {
    Modded() {
        for (const char* folder : {"high", "low", "game"}) make_folders(folder, &disk).value();
    }

    /// The records start on line 1.
    void put(const FileName& file, const std::string& records) {
        write_file(file, "<Data>" + records + "</Data>", &disk);
    }
    Content open() { return Content::open(where, {.notices = notices.sink()}).value(); }

    /// Each notice's file, line and path, if it has this code.
    [[nodiscard]] std::string places(NoticeCode code) const {
        std::string all;
        for (const Notice& notice : notices.seen) {
            if (notice.code == code)
                all += notice.file + ':' + std::to_string(notice.line) + ':' + notice.path.text() + ' ';
        }
        return all;
    }

    FakeDisk disk;
    path::Directories where{
        .save = "save", .user = "user", .addons = {"high", "low"}, .game = "game", .file_system = &disk};
    Notices notices;
};

/// The error's file, line and path, if it has this code.
template <class T>
std::string place_of_error(const Result<T>& result, ErrorCode code) {
    if (code_of(result) != code) return outcome(result);
    return result.error().file() + ':' + std::to_string(result.error().line()) + ':' + result.error().path().text();
}

inline std::string text_in(const Content& content, std::string_view name) {
    const Result<std::vector<std::byte>> bytes = content.read(name);
    return bytes ? std::string(text_of(*bytes)) : outcome(bytes);
}

inline std::string listing(const Result<std::vector<path::Entry>>& entries) {
    if (!entries) return outcome(entries);
    std::string all;
    for (const path::Entry& entry : *entries) all += entry.match.file.text() + (entry.is_folder ? "/ " : " ");
    return all;
}

} // namespace test
