#pragma once

#include "core/model/syntax/syntax.h"

#include <memory>

namespace pathfront::inline model {

/// A model's source bytes, cut into declarations. Any bytes parse; the declarations' texts, joined, are the source.
class SyntaxTree {
public:
    struct Entry {
        ElementId id = 0;
        std::uint32_t offset = 0; ///< of the declaration in the source
        std::uint32_t reach = 0;  ///< how far past `offset` the parser looked to read it
        int line = 1;
        bool inLayout = false;
        std::shared_ptr<const Declaration> declaration;
        ElementId parent = 0; ///< the state or region whose block holds it or is ended by it; 0 at the top level

        const Declaration* operator->() const { return declaration.get(); }

        Span span() const { return {offset, offset + static_cast<std::uint32_t>(declaration->text.size())}; }
    };

    explicit SyntaxTree(std::string text = {});

    /// Reparses only the declarations that the edit touches. Those keep their ids if their name or their place stays.
    SyntaxTree edited(const TextEdit& edit) const;

    const std::string& text() const { return text_; }

    const std::vector<Entry>& entries() const { return entries_; }

    /// Null if there is none. Linear in the number of declarations.
    const Entry* find(ElementId id) const;
    /// The entry that holds a byte, or the last for the end of the text; null only if the text is empty.
    const Entry* entryAt(std::uint32_t offset) const;
    Position positionOf(std::uint32_t offset) const;

private:
    void parseFrom(std::uint32_t offset, const std::vector<Entry>& old, std::size_t firstReplaced,
                   const TextEdit& edit);

    void findParents();

    std::string text_;
    std::vector<Entry> entries_;
    ElementId nextId_ = 1;
};

} // namespace pathfront::inline model
