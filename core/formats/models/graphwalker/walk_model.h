#pragma once

#include "core/formats/model_formats.h"

#include <QString>

// GraphWalker's models, as both of its file formats give them.

namespace pathfront::inline formats {

struct WalkElement {
    std::string id;
    std::string name;
    std::vector<std::string> actions;
    std::vector<std::string> requirements;
    bool blocked = false;
    int line = 0;
};

struct WalkVertex : WalkElement {
    std::string sharedState;
    bool isPseudoState = false; ///< only marks the start, and is no step of a walk
    std::optional<Point> position;
};

struct WalkEdge : WalkElement {
    std::string source; ///< an id; empty for an edge that starts a walk
    std::string target;
    std::string guard;
    double weight = 0; ///< the chance that a walk takes it; 0 if it has none
    bool hasDependency = false;
    std::vector<ChartVariable> parameters; ///< unless they are part of its name
};

/// Its actions run once, at the start.
struct WalkModel : WalkElement {
    std::string start; ///< the id of a vertex or edge, which may be in another model
    std::vector<WalkVertex> vertices;
    std::vector<WalkEdge> edges;
};

/// What one file holds.
struct WalkFile {
    std::vector<WalkModel> models;
    std::string title;
    std::vector<Remark> remarks;

    /// Takes in another file, numbering its lines on from `linesBefore`. A model without a name gets `name`.
    void append(WalkFile other, const std::string& name, int linesBefore);
};

/// 0 for an empty text. Refuses what is not a number from 0 up.
double weightOf(const std::string& text, int line);

WalkFile readWalkJson(std::string_view bytes);
WalkFile readWalkGraphMl(std::string_view bytes);

/// Joins the models at their shared states.
Chart chartOfWalk(WalkFile file);

/// Renames variables in guards and actions so that all the models can share one set of names: `global.x` becomes `x`,
/// and a model's own `x` becomes `Model_x` if another model, or `global`, has one too.
void separateVariables(std::vector<WalkModel>& models, std::vector<Remark>& remarks);

WrittenModel writeGraphWalker(const SyntaxTree& syntax, const Model& model);

/// The same length as `script`, with a `#` for each character inside a string and a space for each of a comment, so
/// that a search finds only code.
QString maskedScript(const QString& script);

} // namespace pathfront::inline formats
