#pragma once

#include <fmt/format.h>

#include <string>

namespace pathfront::inline generate {

/// FNV-1a over lines, for what is stored in files: std::hash differs between libraries.
class StableHash {
public:
    void addLine(std::string_view text) {
        for (const char byte : text) {
            add(byte);
        }
        add('\n');
    }

    std::string digits() const { return fmt::format("{:016x}", hash_); }

private:
    void add(char byte) { hash_ = (hash_ ^ static_cast<unsigned char>(byte)) * 0x100000001b3; }

    std::uint64_t hash_ = 0xcbf29ce484222325;
};

} // namespace pathfront::inline generate
