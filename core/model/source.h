#pragma once

#include <cstdint>
#include <string>

namespace pathfront::inline model {

/// Names a declaration for as long as a document is open, through reparsing and renaming. 0 is "none".
using ElementId = std::uint32_t;

/// A half-open range of byte offsets.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool empty() const { return begin == end; }

    std::uint32_t size() const { return end - begin; }

    Span shifted(std::uint32_t offset) const { return {begin + offset, end + offset}; }

    bool operator==(const Span&) const = default;
};

/// Both count from 1; columns count characters, not bytes.
struct Position {
    int line = 1;
    int column = 1;
    bool operator==(const Position&) const = default;
};

struct TextEdit {
    Span replaced;
    std::string text;
};

enum class Severity { Error, Warning };

struct Diagnostic {
    Severity severity = Severity::Error;
    Span span;
    std::string message;
    Position position;
    ElementId element = 0;
    bool operator==(const Diagnostic&) const = default;
};

} // namespace pathfront::inline model
