#pragma once

#include <string>
#include <unordered_map>

namespace pathfront::inline model {

/// Hands out names that differ from each other.
class UniqueNames {
public:
    explicit UniqueNames(int firstNumber = 2) : unnumbered_(firstNumber - 1) {}

    /// `wanted` the first time, then `wanted_2` and so on.
    std::string take(const std::string& wanted) {
        const auto [entry, fresh] = lastNumber_.try_emplace(wanted, unnumbered_);
        int& number = entry->second;
        std::string name = wanted;
        for (bool free = fresh; !free; free = reserve(name)) {
            name = wanted + "_" + std::to_string(++number);
        }
        return name;
    }

    /// Keeps a name from being handed out. False if it was taken already.
    bool reserve(const std::string& name) { return lastNumber_.try_emplace(name, unnumbered_).second; }

    bool isTaken(const std::string& name) const { return lastNumber_.contains(name); }

private:
    int unnumbered_;
    std::unordered_map<std::string, int> lastNumber_;
};

} // namespace pathfront::inline model
