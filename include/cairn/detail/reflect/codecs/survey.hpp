#pragma once

#include <cairn/detail/reflect/codecs/container_adaptors.hpp>
#include <cairn/detail/reflect/codecs/maps.hpp>
#include <cairn/detail/reflect/state/classes.hpp>

// Before the first raw pointer is written, a walk over the whole value finds the objects that it may lead to.
namespace cairn::detail {

class SavedTargets;

class CAIRN_API Survey {
public:
    Survey(Encoder& sorter, SavedTargets& targets);
    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;
    ~Survey();

    void add_target(const KeyedClass& type, const void* object, const KeyView& key);
    void add_target(const KeyedClass& type, const void* object, const AutoKey& key);
    /// Their numbers may be keys, so no new object gets one of them.
    void add_unknown(const UnknownRecords& unknown);

    using Walk = void (*)(Survey& survey, const void* object);
    /// Walks over a shared object later, unless it has been met before.
    void add_shared(std::shared_ptr<const void> object, Walk walk);
    /// The same for a container that must be sorted, by when most of the objects that its keys point to are known.
    void add_unordered(const void* container, Walk walk);
    /// Does all the walks that wait.
    void finish();

    /// Calls `walk` for a value one level down, unless that is too deep to be saved.
    template <class Function>
    CAIRN_INLINE void enter(Stay stay, const Function& walk) {
        if (depth_left_ == 0) return;
        const bool was_moved = is_moved;
        is_moved = is_moved || stay == Stay::moved;
        --depth_left_;
        walk();
        ++depth_left_;
        is_moved = was_moved;
    }

    /// For sorting, and for its context.
    Encoder& encoder;
    /// Whether the value is moved when it is loaded, so that no pointer may lead into it.
    bool is_moved = false;

private:
    struct Waiting;

    [[nodiscard]] std::size_t most_depth() const;

    SavedTargets& targets_;
    std::size_t depth_left_;
    std::unique_ptr<Waiting> waiting_;
};

template <class T>
concept WorthSurveying =
    contents_of<T>.has_target || contents_of<T>.has_unknown_records || contents_of<T>.may_have_anything;

template <class T>
void survey_value(Survey& survey, const T& value);

template <class T>
void survey_object(Survey& survey, const void* object) {
    survey_value(survey, *static_cast<const T*>(object));
}

template <class T>
void survey_struct(Survey& survey, const T& object) {
    if constexpr (HasKey<T>) {
        Keys<T>::all_of(object, [&]<class Member>(const KeyedClass& type, const Member& member) {
            const auto add = [&](const auto& key) { survey.add_target(type, std::addressof(object), key); };
            if constexpr (std::is_same_v<Member, AutoKey>) {
                add(member);
            } else {
                // The real write will meet a failure too.
                static_cast<void>(with_key(survey.encoder.encoding.options().context, member, add));
            }
            return true;
        });
    }
    Members<T>::apply(object, [&](const auto&... member) { (survey_value(survey, member), ...); });
}

template <class T, class Entry>
void survey_entry(Survey& survey, const Entry& entry) {
    if constexpr (shape_of<T> == Shape::map) {
        survey.enter(key_stay<T>(), [&] { survey_value<typename T::key_type>(survey, entry.first); });
        survey.enter(MapReader<T>::value_stay, [&] { survey_value<typename T::mapped_type>(survey, entry.second); });
    } else {
        survey.enter(element_stay<T>(), [&] { survey_value<std::remove_cv_t<ElementOf<T>>>(survey, entry); });
    }
}

/// In the order in which it is written, as new objects are numbered in the order in which they are met.
template <class T>
void survey_container(Survey& survey, const T& container) {
    if constexpr (NeedsFixedOrder<T>) {
        survey.add_unordered(std::addressof(container), [](Survey& later, const void* unordered) {
            for (const auto& entry : in_fixed_order(later.encoder, {}, *static_cast<const T*>(unordered)))
                survey_entry<T>(later, *entry);
        });
    } else {
        for (const auto& entry : container) survey_entry<T>(survey, entry);
    }
}

/// The whole object that `object` is a part of, and what walks over it. Both are null where there is no need to.
template <class T>
std::pair<const void*, Survey::Walk> whole_to_survey([[maybe_unused]] const Survey& survey, const T& object) {
    if constexpr (requires { Pointee<T>::class_of; }) {
        const Result<Subclass> found = Pointee<T>::class_of(survey.encoder.encoding.options().context, object);
        if (!found || found->type->survey == nullptr) return {};
        return {Pointee<T>::whole(*found, object), found->type->survey};
    } else {
        return {std::addressof(object), survey_object<T>};
    }
}

template <class T>
void survey_value([[maybe_unused]] Survey& survey, [[maybe_unused]] const T& value) {
    constexpr Shape shape = shape_of<T>;
    if constexpr (!WorthSurveying<T>) {
        return;
    } else if constexpr (shape == Shape::structure) {
        survey_struct(survey, value);
    } else if constexpr (shape == Shape::sequence || shape == Shape::map) {
        survey_container(survey, value);
    } else if constexpr (shape == Shape::container_adaptor) {
        survey.enter(Codec<T>::stay, [&] { survey_value(survey, AdaptorParts<T>::container_of(value)); });
    } else if constexpr (shape == Shape::optional) {
        if (value) survey_value(survey, *value);
    } else if constexpr (shape == Shape::variant) {
        if (!value.valueless_by_exception()) std::visit([&](const auto& held) { survey_value(survey, held); }, value);
    } else if constexpr (shape == Shape::unique_pointer) {
        if (!value) return;
        const auto found = whole_to_survey<Held<T>>(survey, *value);
        if (found.second != nullptr) survey.enter(Stay::in_place, [&] { found.second(survey, found.first); });
    } else if constexpr (shape == Shape::shared_pointer) {
        const auto object = Codec<T>::lock(value);
        if (!object) return;
        const auto [whole, walk] = whole_to_survey<Held<T>>(survey, *object);
        if (walk != nullptr) survey.add_shared({object, whole}, walk);
    } else if constexpr (shape == Shape::adapted) {
        // Only the shared objects in it stay where they are.
        if constexpr (contents_of<T>.has_shared || contents_of<T>.may_have_anything) {
            const auto stored = Codec<T>::to_stored(survey.encoder, value);
            if (stored) survey.enter(Stay::moved, [&] { survey_value(survey, *stored); });
        }
    } else if constexpr (shape == Shape::unknown_records) {
        survey.add_unknown(value);
    }
}

} // namespace cairn::detail
