// Sets a variable of the environment, unless the user has.
void set_default(const char *variable, const char *value)
{
    if (std::getenv(variable))
        return;
#ifdef _WIN32
    _putenv_s(variable, value);
#else
    setenv(variable, value, 0);
#endif
}
