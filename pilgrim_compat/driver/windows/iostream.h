/* Stands in for the stream headers of C++ before its standard, whose names were global. */
#ifndef ROUSE_WINDOWS_IOSTREAM_H
#define ROUSE_WINDOWS_IOSTREAM_H

#include <fstream>
#include <iomanip>
#include <iostream>

using std::cerr, std::cin, std::cout, std::endl, std::flush;
using std::fstream, std::ifstream, std::ios, std::istream, std::ofstream, std::ostream;
using std::setfill, std::setiosflags, std::setprecision, std::setw;

#endif
