// BUG is `descriptor`, `order`, `size`, `noise` or empty. STATE is the state to give.
#pragma once

#include "pathfront_values.h"

#include <cstdlib>

namespace files_tests {

using namespace pathfront_values;

class Adapter {
public:
    Outputs reset() {
        used_.clear();
        orders_ = 0;
        return {};
    }

    static std::string state() { return setting("STATE"); }

    Outputs onOpen() {
        std::int64_t fd = 3;
        while (used_.count(fd) > 0 && bug_ != "descriptor") {
            ++fd;
        }
        used_.insert(fd);
        return {output("opened", fd)};
    }

    Outputs onClose(const Value& f) {
        if (f.kind != Value::Kind::Int) {
            throw std::invalid_argument("a descriptor is an int");
        }
        return {used_.erase(f.integer) > 0 ? output("closed") : output("bad", f)};
    }

    Outputs onOrder() {
        orders_ += bug_ == "order" ? 0 : 1;
        return {output("ordered", 4e9 + orders_)};
    }

    Outputs onSize() const { return {output("measured", bug_ == "size" ? 2e9 + 1 : 2e9, 2000000000)}; }

    Outputs onIdle() const { return bug_ == "noise" ? Outputs{output("closed")} : Outputs{}; }

private:
    static std::string setting(const char* name) {
        const char* value = std::getenv(name);
        return value == nullptr ? "" : value;
    }

    std::string bug_ = setting("BUG");
    std::set<std::int64_t> used_;
    int orders_ = 0;
};

} // namespace files_tests
