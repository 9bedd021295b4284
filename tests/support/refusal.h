#pragma once

#include "core/model/input_error.h"

#include <QString>

namespace pathfront::testing {

/// The message of the InputError that `action` throws, or "no error".
template <typename Action>
QString refusalOf(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    }
    return QStringLiteral("no error");
}

} // namespace pathfront::testing

/// Like QVERIFY(text.contains(part)), but a failure shows the text.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& wholeText = (text);                                                                             \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText));                                                     \
    } while (false)
