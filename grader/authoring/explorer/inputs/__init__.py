"""Works out from a solution which arguments, answers, draws and files its cases need."""
