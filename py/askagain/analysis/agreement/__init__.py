"""Do engines name the same brands?"""
