#include "core/edit/layout_edits.h"

#include "core/edit/lines.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace pathfront::inline edit {
namespace {

std::string printPoint(Point point) {
    const auto tenths = [](double value) { return std::round(std::clamp(value, -1e7, 1e7) * 10) / 10 + 0.0; };
    return fmt::format("({}, {})", tenths(point.x), tenths(point.y));
}

std::string placeCode(const std::string& name, Point centre, bool collapsed) {
    return "state " + printName(name) + " at " + printPoint(centre) + (collapsed ? " collapsed" : "");
}

std::string routeCode(const std::string& name, const StoredRoute& route) {
    std::string code = route.via.empty() ? "" : " via";
    for (const Point point : route.via) {
        code += " " + printPoint(point);
    }
    code += route.label ? " label " + printPoint(*route.label) : "";
    return code.empty() ? "" : "transition " + printName(name) + code;
}

} // namespace

void storeLayout(Draft& draft, const LayoutChange& change) {
    using Key = std::pair<DeclarationKind, std::string_view>;
    const SyntaxTree& tree = draft.tree();
    std::vector<Key> order;
    std::map<Key, std::string> wanted;
    std::set<std::string_view> collapsed;
    for (const auto& entry : tree.entries()) {
        if (entry->collapsed) {
            collapsed.insert(entry->name.text);
        }
    }
    for (const auto& entry : tree.entries()) {
        const std::string& name = entry->name.text;
        if (const auto place = change.places.find(entry.id); place != change.places.end() && entry->name) {
            const bool shut =
                change.collapsed.contains(entry.id) ? change.collapsed.at(entry.id) : collapsed.contains(name);
            wanted.emplace(order.emplace_back(DeclarationKind::Place, name), placeCode(name, place->second, shut));
        } else if (const auto route = change.routes.find(entry.id); route != change.routes.end() && entry->name) {
            wanted.emplace(order.emplace_back(DeclarationKind::Route, name), routeCode(name, route->second));
        }
    }

    Draft::Batch edits;
    std::set<Key> written;
    for (const auto& entry : tree.entries()) {
        const auto found = entry.inLayout ? wanted.find({entry->kind, entry->name.text}) : wanted.end();
        if (found == wanted.end()) {
            continue;
        }
        const bool place = entry->kind == DeclarationKind::Place;
        if (!written.insert(found->first).second || found->second.empty()) {
            edits.push_back({entry.span(), ""});
        } else if (entry->broken ||
                   found->second != (place ? placeCode(entry->name.text, entry->points.front(), entry->collapsed)
                                           : routeCode(entry->name.text, {entry->points, entry->labelAt}))) {
            edits.push_back({entry->code.shifted(entry.offset), found->second});
        }
    }
    std::string added;
    for (const Key& key : order) {
        if (written.insert(key).second && !wanted[key].empty()) {
            added += wanted[key] + "\n";
        }
    }
    const bool started = layoutStart(tree) < tree.text().size();
    draft.apply(std::move(edits));
    if (!added.empty()) {
        insertLines(draft, static_cast<std::uint32_t>(draft.tree().text().size()),
                    (started ? "" : "\nlayout\n") + added);
    }
}

std::string_view behaviourText(const SyntaxTree& tree) {
    const std::string_view text = std::string_view(tree.text()).substr(0, layoutStart(tree));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

} // namespace pathfront::inline edit
