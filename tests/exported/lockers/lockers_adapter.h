// As lockers_adapter.py.
#pragma once

#include "pathfront_values.h"

#include <cstdlib>
#include <random>

namespace lockers_tests {

using namespace pathfront_values;

class Adapter {
public:
    Outputs reset() { return {}; }

    std::string state() { return ""; }

    Outputs onRent() {
        keys_.push_back(draw());
        left_ = 900000;
        return {output("rented", record({{"key", keys_.back()}, {"printed", random_()}}))};
    }

    Outputs onOpen(const Value& slip) {
        const Value& key = slip["key"];
        if (key.kind != keys_[0].kind || key.text.size() != keys_[0].text.size()) {
            throw std::invalid_argument("that is no key");
        }
        if (is("BUG", "stale") ? knows(key) : key == keys_.back()) {
            return {output("opened", is("BUG", "echo") ? draw() : key)};
        }
        return {output("refused", key)};
    }

    Outputs onAudit(const std::vector<Value>& claimed) { return {output("known", keys_, knows(claimed[0]))}; }

    Outputs onWait(std::int64_t ms) {
        const bool expires = left_ > 0 && left_ <= ms;
        left_ -= ms;
        return expires ? Outputs{output("expired")} : Outputs{};
    }

private:
    static bool is(const char* name, const std::string& value) {
        return std::getenv(name) != nullptr && std::getenv(name) == value;
    }

    bool knows(const Value& key) const { return std::count(keys_.begin(), keys_.end(), key) > 0; }

    Value draw() {
        const std::int64_t number = 10000000000 + random_();
        return is("KEYS", "text") ? Value(std::to_string(number)) : Value(number);
    }

    std::random_device random_;
    std::vector<Value> keys_;
    std::int64_t left_ = 0;
};

} // namespace lockers_tests
