#pragma once

#include "core/formats/model_formats.h"
#include "core/formats/models/reading/raw_diagram.h"
#include "core/formats/models/reading/reading.h"

#include <map>
#include <set>

namespace pathfront::inline formats {

/// The statements that PlantUML's and Mermaid's state diagrams share: states, blocks, regions, arrows and descriptions.
class StateDiagram {
public:
    enum class Dialect { PlantUml, Mermaid };

    explicit StateDiagram(Dialect dialect) : dialect_(dialect) { raw_.isStatechart = true; }

    /// Whether the line starts as an arrow does, even if its first state is named like a keyword.
    bool isArrow(std::string_view text) const;
    void read(const reading::Line& line);
    /// Mermaid allows no lines in a state that holds others, so a note stands for one. False if it is just a note.
    bool readNote(const reading::Line& line);
    /// A frame that only groups states in the picture.
    void openGroup(int line);
    void setTitle(std::string_view title);
    void remark(int line, std::string message);
    Chart finish() &&;

private:
    struct Block {
        int owner = -1;
        int container = -1; ///< the owner, or its present region
        int line = 0;
        int regions = 1;
    };

    enum class Role { Source, Target, Initial, Subject };

    std::string_view takeName(std::string_view& text) const;
    void readStatement(std::string_view& text);
    void readDeclaration(std::string_view& text);
    void readArrow(std::string_view from, bool reversed, std::string_view& text);
    void readDescription(int state, std::string_view text);
    void readDecorations(int state, std::string_view& text);
    void applyStereotype(int state, const std::string& stereotype);
    void openBlock(int owner, int container, int line);
    void startRegion();
    void nameRegions();

    int find(std::string_view id) const;
    int create(std::string_view id, int parent);
    int mention(std::string_view id, Role role);
    int declare(std::string_view id);
    int pseudoState(int parent, ChartState::Kind kind);
    void moveHere(int state);

    Dialect dialect_;
    RawDiagram raw_;
    int line_ = 0;
    int lastDeclared_ = -1;
    std::vector<Block> blocks_{Block{}};
    std::map<std::string, int, std::less<>> byId_;
    std::map<std::pair<int, std::string>, int> declaredIn_;
    std::map<std::pair<int, ChartState::Kind>, int> pseudoStates_;
    std::set<int> placed_; ///< by a declaration
    std::set<int> leftFromInside_;
    std::set<int> regions_; ///< that dividers have made
};

WrittenModel writePlantUml(const SyntaxTree& syntax, const Model& model);
WrittenModel writeMermaid(const SyntaxTree& syntax, const Model& model);

} // namespace pathfront::inline formats
