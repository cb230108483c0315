#pragma once

#include <cairn/detail/attributes.hpp>
#include <cairn/detail/function_ref.hpp>

#include <atomic>
#include <iterator>
#include <memory>
#include <vector>

namespace cairn {

class Node;

namespace edit {
class Branch;
class ChildTable;
struct NodeAccess;

/// Where a record lies: among stored siblings, which keep its data alive. Empty for a record that was made.
struct Anchor {
    std::shared_ptr<Branch> siblings{};
    std::size_t position = 0;
};
} // namespace edit

/// The records in a list or an array, used as a `std::vector<Node>` is. A child stays where it is stored until it is
/// first reached, so changing, adding or removing one of a million costs one node. Reaching one takes logarithmic time.
///
/// A reference to a child lasts until that child is removed. An iterator stands for a position.
class CAIRN_API Children {
    template <class Value>
    class Iterator {
        using Owner = std::conditional_t<std::is_const_v<Value>, const Children, Children>;

    public:
        using iterator_category = std::random_access_iterator_tag;
        using value_type = Node;
        using difference_type = std::ptrdiff_t;
        using pointer = Value*;
        using reference = Value&;

        Iterator() = default;
        Iterator(Owner* owner, std::size_t position) : owner_(owner), position_(position) {}
        operator Iterator<const Node>() const
            requires(!std::is_const_v<Value>)
        {
            return {owner_, position_};
        }

        Value& operator*() const { return (*owner_)[position_]; }
        Value* operator->() const { return &**this; }
        Value& operator[](difference_type steps) const { return *(*this + steps); }

        Iterator& operator+=(difference_type steps) {
            position_ += static_cast<std::size_t>(steps);
            return *this;
        }
        Iterator& operator-=(difference_type steps) { return *this += -steps; }
        Iterator& operator++() { return *this += 1; }
        Iterator& operator--() { return *this -= 1; }
        Iterator operator++(int) { return ++*this - 1; }
        Iterator operator--(int) { return --*this + 1; }
        friend Iterator operator+(Iterator from, difference_type steps) { return from += steps; }
        friend Iterator operator+(difference_type steps, Iterator from) { return from += steps; }
        friend Iterator operator-(Iterator from, difference_type steps) { return from -= steps; }
        friend difference_type operator-(Iterator to, Iterator from) {
            return static_cast<difference_type>(to.position_ - from.position_);
        }
        friend bool operator==(Iterator a, Iterator b) { return a.position_ == b.position_; }
        friend auto operator<=>(Iterator a, Iterator b) { return a.position_ <=> b.position_; }

    private:
        Owner* owner_ = nullptr;
        std::size_t position_ = 0;
    };

public:
    using value_type = Node;
    using iterator = Iterator<Node>;
    using const_iterator = Iterator<const Node>;

    Children() = default;
    Children(std::vector<Node> nodes);
    Children(std::initializer_list<Node> nodes);
    /// It copies the nodes that were reached, and shares the rest.
    Children(const Children& other);
    /// Leaves `other` empty.
    Children(Children&& other) noexcept;
    Children& operator=(Children other) noexcept;
    ~Children();

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }

    Node& operator[](std::size_t position);
    const Node& operator[](std::size_t position) const;
    Node& front() { return (*this)[0]; }
    [[nodiscard]] const Node& front() const { return (*this)[0]; }
    Node& back() { return (*this)[size() - 1]; }
    [[nodiscard]] const Node& back() const { return (*this)[size() - 1]; }

    iterator begin() { return {this, 0}; }
    iterator end() { return {this, size()}; }
    [[nodiscard]] const_iterator begin() const { return {this, 0}; }
    [[nodiscard]] const_iterator end() const { return {this, size()}; }

    void push_back(Node node);
    /// Adds an empty list.
    Node& emplace_back();
    void pop_back() { erase(end() - 1); }
    iterator insert(const_iterator before, Node node);
    iterator erase(const_iterator child) { return erase(child, child + 1); }
    iterator erase(const_iterator first, const_iterator last);
    void clear() { *this = Children(); }
    /// New children are empty lists.
    void resize(std::size_t count);
    /// Does nothing, as children never move in memory.
    void reserve(std::size_t /*count*/) {}

    /// As `std::erase_if`. It opens no child.
    template <class Predicate>
    friend std::size_t erase_if(Children& children, Predicate is_unwanted) {
        return children.erase_all(is_unwanted);
    }

private:
    friend struct edit::NodeAccess;

    edit::ChildTable& table() const;
    std::size_t erase_all(detail::FunctionRef<bool(const Node&)> is_unwanted);

    /// The list or the array that they were stored in.
    edit::Anchor parent_;
    /// Owned, and made on first use, by whichever thread comes first.
    mutable std::atomic<edit::ChildTable*> table_ = nullptr;
};

} // namespace cairn
