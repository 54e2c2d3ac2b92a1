print("À compléter / To do")
