"""Does the same question get the same brands?"""
