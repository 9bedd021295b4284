#pragma once

#include "core/formats/model_formats.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pathfront::inline formats {

struct ScxmlElement {
    std::string name; ///< with a prefix only if it is not the root's
    int line = 0;
    std::map<std::string, std::string> attributes;
    std::string text;
    std::vector<ScxmlElement> children;

    /// Empty if there is none.
    std::string operator[](const std::string& attribute) const;
    std::vector<std::string> words(const std::string& attribute) const;
    /// An attribute that may also be given as an expression. A plain string there counts as the attribute itself.
    std::string literal(const std::string& attribute) const;
    /// The attribute `expr`, or else the text.
    std::string value() const;
};

/// The root of a document. Refuses one that declares entities.
ScxmlElement parseScxmlDocument(std::string_view bytes);

struct ScxmlDeadline {
    const ScxmlElement* state = nullptr;
    std::string event;
    std::int64_t ms = 0;
};

/// The delayed `<send>`s that mean just "so long after entering this state", and the `<transition>`s that take their
/// events. No other active state sends or cancels such an event, and no way out leaves the timer running.
std::multimap<const ScxmlElement*, ScxmlDeadline> scxmlDeadlines(const ScxmlElement& root);

WrittenModel writeScxml(const SyntaxTree& syntax, const Model& model);

} // namespace pathfront::inline formats
