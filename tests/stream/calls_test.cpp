#include "support/counting_memory.hpp"
#include "support/random_document.hpp"

#include <cairn/encode.hpp>
#include <cairn/reader.hpp>

// Random sequences of calls, held against plain models.
namespace test::stream_calls {
namespace {

constexpr std::size_t deepest = 4;

/// What a `Writer` should hold.
struct WriterModel {
    /// The root, and then each record that is open.
    std::vector<Model> open{1};
    bool has_failed = false;

    [[nodiscard]] bool accepts(const Model& record) const {
        const bool is_in_array = open.back().type == static_cast<int>(Type::array);
        const bool is_container =
            record.type == static_cast<int>(Type::list) || record.type == static_cast<int>(Type::array);
        return record.id.find('\0') == std::string::npos && (record.id.empty() || !is_in_array) &&
               (!is_container || open.size() <= deepest);
    }
    void put(const Model& record) {
        has_failed = has_failed || !accepts(record);
        if (!has_failed) open.back().children.push_back(record);
    }
    void begin(const Model& record) {
        has_failed = has_failed || !accepts(record);
        if (!has_failed) open.push_back(record);
    }
    void close() {
        has_failed = has_failed || open.size() == 1;
        if (has_failed) return;
        const Model closed = open.back();
        open.pop_back();
        open.back().children.push_back(closed);
    }
    [[nodiscard]] std::string stream() const {
        std::set<int> kinds;
        return has_failed || open.size() != 1 ? "an error" : open.front().stream(kinds);
    }
};

struct ModelledWriter {
    Writer writer;
    WriterModel model;

    void write_something(Dice& dice) {
        const bool is_in_array = model.open.back().type == static_cast<int>(Type::array);
        std::string id = is_in_array && !dice.one_in(30) ? "" : dice.text();
        if (dice.one_in(100)) id += '\0';
        const auto number = static_cast<std::uint32_t>(dice.below(1000));
        const Model scalar{id, static_cast<int>(Type::u_int32), u32(number)};
        const Model element{"", scalar.type, scalar.value};
        switch (dice.below(6)) {
        case 0:
            writer.put(id, number);
            model.put(scalar);
            break;
        case 1:
            writer.put(id, std::string(number, 'x'));
            model.put({id, static_cast<int>(Type::string), std::string(number, 'x')});
            break;
        case 2:
            writer.array(id, std::vector(number % 3, number));
            model.put({id, static_cast<int>(Type::array), "", std::vector(number % 3, element)});
            break;
        case 3:
            writer.block(id, [&] { writer.put(number); });
            model.put({id, static_cast<int>(Type::list), "", {element}});
            break;
        case 4:
            writer.open_block(id);
            model.begin({id, static_cast<int>(Type::list)});
            break;
        default:
            writer.open_array(id);
            model.begin({id, static_cast<int>(Type::array)});
            break;
        }
    }

    void close_all() {
        while (!model.has_failed && model.open.size() > 1) {
            writer.close();
            model.close();
        }
    }
};

std::string stream_of(const Result<View>& view) { return view ? std::string(text_of(view->bytes())) : "an error"; }

/// Returns whether it finished a stream that has records.
bool make_call(Dice& dice, ModelledWriter& one, ModelledWriter& other) {
    const std::size_t call = dice.below(40);
    if (call < 24) {
        one.write_something(dice);
    } else if (call < 28) {
        one.writer.close();
        one.model.close();
    } else if (call < 34) {
        if (call != 28) one.close_all();
        const Result<Block> block = one.writer.finish();
        CHECK(stream_of(block.transform([](const Block& made) { return made.view(); })) == one.model.stream());
        one.model = {};
        return block && !block->view().empty();
    } else if (call < 36) {
        one.writer.clear();
        one.model = {};
    } else if (call == 36) {
        one.writer.fail(Error(ErrorCode::invalid, "on purpose"));
        one.model.has_failed = true;
    } else if (call == 37) {
        Writer taken(std::move(one.writer));
        CHECK(stream_of(taken.view()) == one.model.stream());
        one.model = {};
    } else {
        other.writer = std::move(one.writer);
        other.model = std::exchange(one.model, {});
    }
    return false;
}

TEST_CASE("a writer follows its model through reuse, moves and failures") {
    std::size_t streams = 0;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        std::array<CountingMemory, 2> memory;
        {
            std::array<ModelledWriter, 2> writers{
                {{Writer({.depth = deepest}, memory.data()), {}}, {Writer({.depth = deepest}, &memory[1]), {}}}};
            for (int step = 0; step < 100; ++step) {
                const std::size_t chosen = dice.below(2);
                if (make_call(dice, writers[chosen], writers[1 - chosen])) ++streams;
                for (const ModelledWriter& each : writers) CHECK(stream_of(each.writer.view()) == each.model.stream());
            }
        }
        CHECK((memory[0].in_use == 0 && memory[1].in_use == 0));
    }
    CHECK(streams > 300);
}

/// A `Reader` over records whose ids are the letters of `ids`, and whose values are their positions.
struct ReaderModel {
    static constexpr std::size_t none = std::string::npos;

    std::string ids;
    std::size_t position = 0;

    std::size_t take(std::size_t found) {
        if (found != none) position = found + 1;
        return found;
    }
    std::size_t next(char id) { return take(ids.find(id, position)); }
    std::size_t find(char id) {
        const bool is_repeat = position != 0 && ids[position - 1] == id;
        const std::size_t found = next(id);
        return found != none || is_repeat ? found : take(ids.find(id));
    }
    std::size_t get_or(char id) {
        const std::size_t found = find(id);
        return found != none ? found : ids.find(id);
    }
};

TEST_CASE("a reader follows its model through any order of look-ups and copies") {
    const auto position_of = [](const std::optional<Record>& record) {
        return record ? record->as<std::size_t>().value() : ReaderModel::none;
    };
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        ReaderModel model;
        Writer out;
        for (std::size_t count = dice.below(8); model.ids.size() < count;) {
            model.ids += "abc"[dice.below(3)];
            out.put(model.ids.substr(model.ids.size() - 1), model.ids.size() - 1);
        }
        Reader reader(out.view().value());
        for (int step = 0; step < 30; ++step) {
            const std::string id(1, "abcd"[dice.below(4)]);
            switch (dice.below(6)) {
            case 0: CHECK(position_of(reader.next(id)) == model.next(id[0])); break;
            case 1: CHECK(position_of(reader.find(id)) == model.find(id[0])); break;
            case 2: CHECK(reader.get<std::size_t>(id).value_or(ReaderModel::none) == model.find(id[0])); break;
            case 3: CHECK(reader.get_or(id, ReaderModel::none).value() == model.get_or(id[0])); break;
            case 4:
                CHECK(code_of(reader.get<std::string>(id)) ==
                      (model.find(id[0]) == ReaderModel::none ? ErrorCode::not_found : ErrorCode::wrong_type));
                break;
            default: reader = Reader(reader); break;
            }
        }
    }
}

} // namespace
} // namespace test::stream_calls
