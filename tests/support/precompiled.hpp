// Compiled once to save time. Each source still includes what it uses.
#include <cairn/cairn.hpp>

#include <algorithm>
#include <bitset>
#include <chrono>
#include <deque>
#include <doctest/doctest.h>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <ostream>
#include <random>
#include <set>
#include <string>
#include <variant>
