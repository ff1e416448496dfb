from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from project.accounts import views
from project.accounts.forms import SignInForm

urlpatterns = [
    path("sign-in/", LoginView.as_view(form_class=SignInForm, template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-in/<str:secret>/", views.sign_in_by_link, name="sign-in-link"),
    path("invitation/<str:secret>/", views.accept_invitation, name="invitation"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("people/", views.people, name="people"),
]
