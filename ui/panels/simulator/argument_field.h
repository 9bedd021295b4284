#pragma once

#include "core/model/type.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace pathfront::inline panels {

/// Where a user gives one parameter its value: a list if there are few to choose from, and otherwise typed.
class ArgumentField : public QWidget {
    Q_OBJECT

public:
    /// A `time` is an int of milliseconds that is typed with its unit.
    ArgumentField(const Field& parameter, const Value& shown, bool time = false);

    bool takesToken() const { return isToken_; }

    /// There is a caption for each token, by its number. When their number changes, the newest is chosen.
    void offerTokens(const QStringList& captions);

    /// Not yet checked against the parameter. Throws InputError if what is typed is no value at all.
    Value value() const;

Q_SIGNALS:
    void changed();
    void entered();

private:
    Value::List choices_;
    bool isText_;
    bool isToken_;
    bool isTime_;
    std::optional<std::int64_t> firstToken_; ///< to be chosen when tokens are first offered
    QComboBox* list_ = nullptr;
    QLineEdit* line_ = nullptr;
};

} // namespace pathfront::inline panels
