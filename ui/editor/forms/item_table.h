#pragma once

#include "ui/editor/forms/form.h"

class QPushButton;
class QVBoxLayout;

namespace pathfront::inline editor {

/// A form's rows of parameters, fields or members.
class ItemTable : public QWidget {
    Q_OBJECT

public:
    enum class Columns { Name, NameAndType, All };

    /// `noun` names a row to the user; new rows are named after `stem`.
    ItemTable(Form& form, Columns columns, const QString& noun, const std::string& stem);

private:
    void matchRows();
    void appendRow();

    Form& form_;
    Columns columns_;
    QString noun_;
    QWidget* headings_;
    QVBoxLayout* list_;
    QPushButton* add_;
    std::vector<QWidget*> rows_;
};

} // namespace pathfront::inline editor
