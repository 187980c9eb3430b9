// The compiler's own half precision.
#pragma once

using half = _Float16;
